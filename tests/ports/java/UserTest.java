import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import ninekey.*;
import ninekey.NinekeyException.Status;
import org.junit.jupiter.api.Test;

final class UserTest extends Fixture {
    @Test
    void listsSavesAndClearsItsWords() {
        user.add("Zibby");
        user.addShortcut("on my way " + GRIN, "omw");
        user.block("good");
        List<String> expected =
                List.of("ADDED Zibby|", "ADDED on my way " + GRIN + "|omw", "BLOCKED good|");
        assertEquals(expected, listWords());
        byte[] saved = user.save();
        user.clear();
        assertEquals(List.of(), listWords());
        user.load(saved);
        assertEquals(expected, listWords());
    }

    @Test
    void importsItsExport() {
        user.add("Zoë " + GRIN);
        String exported = user.exportText();
        user.clear();
        user.importText(exported);
        assertEquals(List.of("ADDED Zoë " + GRIN + "|"), listWords());
    }

    @Test
    void findsWordsInEitherOrder() {
        List<String> words = user.findWords("4663", User.WordOrder.PROBABILITY);
        assertEquals("good", words.get(0));
        assertEquals(words.stream().sorted(String.CASE_INSENSITIVE_ORDER).toList(),
                user.findWords("4663", User.WordOrder.ALPHABETICAL));
        assertEquals(List.of(), user.findWords("9999999999", User.WordOrder.PROBABILITY));
    }

    @Test
    void offersContactNames() {
        user.setContactNames(List.of("Ann Lee", "Zibby Quorx"));
        pressKeys(session, "94229");
        assertTrue(session.getCandidates(0, 3).stream().anyMatch(
                candidate -> candidate.text.equals("Zibby")));
    }

    @Test
    void namesAnInvalidArgument() {
        assertFailure(Status.WORD_REFUSED, "word is \" " + GRIN + "\"", () -> user.add(" " + GRIN));
        assertFailure(Status.BAD_USER_DATA, "size is 3", () -> user.load(new byte[3]));
        assertFailure(Status.BAD_ARGUMENT, "the pack count 0 is outside 1..4", () -> new User());
        assertFailure(Status.BAD_ARGUMENT, "words 65552 is outside",
                () -> new User(List.of(ENGLISH), 65552, 0));
        assertFailure(
                Status.BAD_ARGUMENT, "history is 17", () -> new User(List.of(ENGLISH), 0, 17));
    }
}
