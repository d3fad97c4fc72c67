// Types the workloads of bench/interfaces.py through the Java binding.
// usage: java TypingDriver.java PACK_DIRECTORY
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import ninekey.Pack;
import ninekey.Result;
import ninekey.Session;
import ninekey.User;

final class TypingDriver {
    private static final int MAX_CANDIDATE_COUNT = 10;
    private static final Session.Step[] STEPS = Session.Step.values();

    private final Session session;
    private final StringBuilder text = new StringBuilder();
    private int cursor;

    private TypingDriver(Session session) {
        this.session = session;
    }

    private Result applyResult(Result result) {
        text.replace(cursor - result.erase, cursor, result.commit);
        cursor += result.commit.length() - result.erase;
        return result;
    }

    private void sendKey(char key, boolean isHeld) {
        Result result = applyResult(isHeld ? session.hold(key) : session.press(key));
        if (!result.consumed && (key == '[' || key == ']')) {
            applyResult(session.insert(""));
            int oldCursor = cursor;
            cursor = session.findCursorOffset(
                    text, cursor, STEPS[(isHeld ? 2 : 0) + (key == ']' ? 1 : 0)]);
            applyResult(session.moveCursor(text, oldCursor, cursor));
        }
        session.getCandidates(0, MAX_CANDIDATE_COUNT);
    }

    private String typeMessage(String keys) {
        for (int index = 0; index < keys.length(); ++index) {
            boolean isHeld = keys.charAt(index) == '_';
            sendKey(keys.charAt(isHeld ? ++index : index), isHeld);
        }
        applyResult(session.insert(""));
        session.reset("");
        return text.toString();
    }

    public static void main(String[] arguments) {
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        PrintStream output = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(line -> {
            String[] fields = line.split("\t");
            Pack[] packs = Arrays.stream(fields[0].split(","))
                                   .map(code -> Pack.open(new File(arguments[0], code + ".pack")))
                                   .toArray(Pack[] ::new);
            Session.Options options =
                    new Session.Options().setSentence(fields[1].equals("sentence"));
            try (User user = new User(packs); Session session = new Session(user, options)) {
                StringBuilder typed = new StringBuilder();
                long start = clock.getCurrentThreadCpuTime();
                for (int index = 2; index < fields.length; ++index)
                    typed.append(new TypingDriver(session).typeMessage(fields[index]));
                output.println((clock.getCurrentThreadCpuTime() - start) / 1000 + "\t" + typed);
            }
            for (Pack pack : packs) pack.close();
        });
    }
}
