import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import ninekey.Candidate;
import ninekey.Field;
import ninekey.Mode;
import ninekey.Pack;
import ninekey.Reading;
import ninekey.Result;
import ninekey.Session;
import ninekey.User;

/** The protocol of ../README.md over the Java binding, for replay.py. usage: Console PACK... */
final class Console {
    private static final int MAX_CANDIDATE_COUNT = 10;

    private final List<Pack> packs;
    /** The committed text, with which a reply converts Result.erase back to code points. */
    private final StringBuilder fieldText = new StringBuilder();
    private boolean hasSmallLimits;
    private User user;
    private Session session;
    private Result lastResult;

    private Console(String[] paths) {
        packs = List.of(openPacks(paths));
    }

    private static Pack[] openPacks(String[] paths) {
        return Arrays.stream(paths).map(path -> Pack.open(new File(path))).toArray(Pack[] ::new);
    }

    public static void main(String[] paths) throws IOException {
        Console console = new Console(paths);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        try (PrintWriter output = new PrintWriter(System.out, false, UTF_8)) {
            for (String line; (line = input.readLine()) != null && !line.startsWith("q");) {
                output.println(console.execute(line.charAt(0), line.substring(1)));
            }
        }
    }

    private String execute(char command, String text) {
        switch (command) {
            case 'n' -> {
                hasSmallLimits = text.contains("l");
                startSession(text);
            }
            case 's' -> {
                byte[] saved = user.save();
                startSession("");
                user.load(saved);
            }
            case 'x' -> {
                String exported = user.exportText();
                user.clear();
                user.importText(exported);
            }
            case 'g' -> {
                Pack[] nextPacks = openPacks(text.split("\t"));
                user.setPacks(nextPacks);
                for (Pack pack : nextPacks) pack.close();
            }
            case 'd' -> {
                return user.findWords(text, User.WordOrder.PROBABILITY)
                        .stream()
                        .map(word -> word + '\t')
                        .collect(joining());
            }
            case 'z' -> {
                return formatState(lastResult);
            }
            case 'a' -> user.add(text);
            case 'f' -> user.forget(text);
            case 'b' -> user.block(text);
            case 'u' -> user.unblock(text);
            default -> {
                lastResult = sendEvent(command, text);
                return formatReply(lastResult);
            }
        }
        return "ok";
    }

    private void startSession(String flags) {
        if (user != null) {
            user.close();
            session.close();
        }
        user = new User(packs, hasSmallLimits ? 40 : 0, hasSmallLimits ? 128 : 0);
        Session.Options options = new Session.Options();
        options.setSentence(flags.contains("s")).setPrivate(flags.contains("p"));
        options.setClassic(flags.contains("c"));
        session = new Session(user, options);
        fieldText.setLength(0);
    }

    private Result sendEvent(char command, String text) {
        if (command == 'r') fieldText.append(text);
        return switch (command) {
            case 'k' -> session.press(text.charAt(0));
            case 'h' -> session.hold(text.charAt(0));
            case 'p' -> session.pick(Integer.parseInt(text));
            case 'e' -> session.select(Integer.parseInt(text));
            case 'w' -> session.pickWithSpace(Integer.parseInt(text));
            case 'm' -> session.setMode(Mode.values()[Integer.parseInt(text)]);
            case 't' -> session.timeOut();
            case 'v' -> session.paste(text);
            case 'l' -> session.pickSyllable(Integer.parseInt(text));
            case 'i' -> session.insert(text);
            case 'y' -> session.setField(Field.values()[Integer.parseInt(text)]);
            case 'c' -> session.cancel();
            case 'r' -> session.reset(text);
            default -> throw new IllegalArgumentException("unknown command " + command);
        };
    }

    private static String formatState(Result result) {
        return Stream
                .of(result.mode.ordinal(), result.selected, result.candidateCount,
                        result.timerMillis, result.inputMethod.ordinal(),
                        result.hasAutomaticSpace ? 1 : 0, result.isInsideWord ? 1 : 0,
                        result.wordChange.ordinal(), result.changedWord)
                .map(String::valueOf)
                .collect(joining("\t"));
    }

    private String formatReply(Result result) {
        int start = fieldText.length() - result.erase;
        StringBuilder reply = new StringBuilder();
        reply.append(fieldText.codePointCount(start, fieldText.length()));
        fieldText.replace(start, fieldText.length(), result.commit);
        reply.append('\t').append(result.commit).append('\t').append(result.preedit);
        for (Candidate candidate : session.getCandidates(0, MAX_CANDIDATE_COUNT)) {
            reply.append('\t').append(candidate.kind.ordinal()).append(candidate.text);
        }
        if (result.mode == Mode.COMPOSE) {
            Reading reading = session.getReading();
            reply.append('\f').append(reading.text).append('\t').append(reading.selectedSyllable);
            for (String syllable : reading.syllables) reply.append('\t').append(syllable);
        }
        return reply.toString().replace('\n', '\013');
    }
}
