import java.io.File;
import ninekey.Contact;
import ninekey.Contacts;
import ninekey.Match;
import ninekey.Pack;
import ninekey.Result;
import ninekey.Session;
import ninekey.User;

/**
 * Types a message and finds a contact. With Ninekey installed in PREFIX:
 *
 * <pre>
 * java -cp PREFIX/share/java/ninekey.jar -Djava.library.path=PREFIX/lib \
 *     TypeAndDial.java PREFIX/share/ninekey/en.pack
 * </pre>
 */
public final class TypeAndDial {
    public static void main(String[] arguments) {
        typeKeys(new File(arguments.length > 0 ? arguments[0] : "en.pack"), "7330968086667769");
        findContacts("5646");
    }

    private static void typeKeys(File packFile, String keys) {
        try (Pack pack = Pack.open(packFile); User user = new User(pack);
                Session session = new Session(user)) {
            StringBuilder text = new StringBuilder();
            String preedit = "";
            for (char key : keys.toCharArray()) {
                Result result = session.press(key);
                text.setLength(text.length() - result.erase);
                text.append(result.commit);
                preedit = result.preedit;
            }
            System.out.println(text + preedit);
        }
    }

    private static void findContacts(String digits) {
        try (Contacts contacts = new Contacts()) {
            contacts.put(7, new Contact().setNames("John Doe").setNumbers("+1 202 555 0110"));
            for (Match match : contacts.find(digits, 0, 20)) {
                Match.Range range = match.ranges.get(0);
                System.out.println(match.text + ", from " + range.start + " to " + range.end);
            }
        }
    }
}
