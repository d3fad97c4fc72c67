import static org.junit.jupiter.api.Assertions.*;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import ninekey.*;
import org.junit.jupiter.api.Test;

/** Compares the binding with the C library, with its header, and with Android's class library. */
final class ConformanceTest {
    private static final Path SOURCES = Path.of(System.getProperty("sources"));

    /** Returns group 1 of each match. */
    private static List<String> findAll(String regex, String text) {
        return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
    }

    private static String readHeader() throws IOException {
        String header = Files.readString(SOURCES.resolve("include/ninekey/ninekey.h"));
        return header.replaceAll("(?s)/\\*.*?\\*/", "");
    }

    @Test
    void replaysTheScenariosAsCDoes() throws IOException, InterruptedException {
        Process replay = new ProcessBuilder(System.getProperty("python"), "-B",
                SOURCES.resolve("tests/ports/replay.py").toString(), System.getProperty("packs"),
                System.getProperty("cConsole"), System.getProperty("javaConsole"))
                                 .redirectErrorStream(true)
                                 .start();
        String output = new String(replay.getInputStream().readAllBytes());
        assertEquals(0, replay.waitFor(), output);
    }

    @Test
    void hasTheProjectsVersion() throws IOException {
        String project = Files.readString(SOURCES.resolve("CMakeLists.txt"));
        assertEquals(findAll("ninekey VERSION (\\S+)", project), List.of(Ninekey.getVersion()));
    }

    @Test
    void bindsEveryFunction() throws IOException {
        Set<String> unbound = new TreeSet<>(findAll("(ninekey_\\w+)\\(", readHeader()));
        for (String file : List.of("natives.cpp", "entry_point.hpp")) {
            unbound.removeAll(
                    findAll("(\\w+)", Files.readString(SOURCES.resolve("ports/java/jni/" + file))));
        }
        // The message of an exception starts with this function's text.
        assertEquals(Set.of("ninekey_status_message"), unbound);
    }

    @Test
    void mirrorsEveryEnumeration() throws IOException {
        Map<String, Enum<?>[]> constants = Map.ofEntries(
                Map.entry("status", NinekeyException.Status.values()),
                Map.entry("input_method", InputMethod.values()),
                Map.entry("word_order", User.WordOrder.values()),
                Map.entry("word_change", Result.WordChange.values()),
                Map.entry("step", Session.Step.values()),
                Map.entry("matching", Contacts.Matching.values()),
                Map.entry("word_kind", Word.Kind.values()),
                Map.entry("capitals", Session.Capitals.values()), Map.entry("mode", Mode.values()),
                Map.entry("field", Field.values()), Map.entry("kind", Candidate.Kind.values()),
                Map.entry("match_kind", Match.Kind.values()));
        String header = readHeader().replace("NINEKEY_OK,", "");
        assertEquals(constants.keySet(), Set.copyOf(findAll("enum ninekey_(\\w+)", header)));
        constants.forEach((name, values) -> {
            String body = findAll("enum ninekey_" + name + " \\{([^}]*)", header).get(0);
            String expected = String.join(" ", findAll("(\\w+)", body));
            List<String> patterns = Arrays.stream(values).map(value -> "\\w+_" + value).toList();
            assertTrue(expected.matches(String.join(" ", patterns)), patterns + " != " + expected);
        });
    }

    @Test
    void usesOnlyJava8BytecodeAndReviewedMethods() throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("-v", "-p", "-cp", System.getProperty("jar")));
        try (JarFile jar = new JarFile(System.getProperty("jar"))) {
            jar.stream().forEach(
                    entry -> arguments.addAll(findAll("(.+)\\.class", entry.getName())));
        }
        StringWriter listing = new StringWriter();
        PrintWriter writer = new PrintWriter(listing);
        ToolProvider javap = ToolProvider.findFirst("javap").orElseThrow();
        assertEquals(0, javap.run(writer, writer, arguments.toArray(String[] ::new)));
        assertEquals(
                Set.of("52"), Set.copyOf(findAll("major version: (\\d+)", listing.toString())));

        Set<String> members = new TreeSet<>(
                findAll("(?:Method|Field)ref .*// +(java/[^:]+)", listing.toString()));
        members.removeAll(Files.readAllLines(SOURCES.resolve("tests/ports/java/android_api.txt")));
        assertEquals(Set.of(), members,
                "if Android API level 21 has these, add them to android_api.txt");
    }
}
