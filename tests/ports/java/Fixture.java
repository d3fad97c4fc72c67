import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.util.List;
import ninekey.NinekeyException;
import ninekey.NinekeyException.Status;
import ninekey.Pack;
import ninekey.Result;
import ninekey.Session;
import ninekey.User;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.function.Executable;

/** An English session, and a text field that applies its results in UTF-16 units. */
abstract class Fixture {
    static final String GRIN = "\uD83D\uDE00";
    static final Pack ENGLISH = Pack.open(getPackFile("en"));

    final User user = new User(ENGLISH);
    final Session session = new Session(user);
    final StringBuilder text = new StringBuilder();

    @AfterEach
    void closeHandles() {
        session.close();
        user.close();
    }

    static File getPackFile(String language) {
        return new File(System.getProperty("packs"), language + ".pack");
    }

    static void assertFailure(Status status, String messagePart, Executable call) {
        NinekeyException exception = assertThrows(NinekeyException.class, call);
        assertEquals(status, exception.getStatus());
        assertTrue(exception.getMessage().contains(messagePart), exception.getMessage());
    }

    /** Returns the last result. */
    static Result pressKeys(Session session, String keys) {
        Result result = null;
        for (char key : keys.toCharArray()) result = session.press(key);
        return result;
    }

    Result applyResult(Result result) {
        text.replace(text.length() - result.erase, text.length(), result.commit);
        return result;
    }

    List<String> listWords() {
        return user.listWords()
                .stream()
                .map(word -> word.kind + " " + word.text + "|" + word.shortcut)
                .sorted()
                .toList();
    }
}
