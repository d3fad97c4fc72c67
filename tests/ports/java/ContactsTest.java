import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import ninekey.*;
import ninekey.NinekeyException.Status;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

final class ContactsTest {
    private final Contacts contacts = new Contacts();

    @AfterEach
    void closeContacts() {
        contacts.close();
    }

    private List<Integer> findIds(String digits) {
        return contacts.find(digits, 0, 20).stream().map(match -> match.id).toList();
    }

    @Test
    void highlightsInUtf16Units() {
        contacts.put(7,
                new Contact().setNames("Acme", Fixture.GRIN + " Zoë Doe").setNumbers("555 0110"));
        Match match = contacts.find("963", 0, 1).get(0);
        assertEquals(List.of(7, Match.Kind.WHOLE, 1), List.of(match.id, match.kind, match.field));
        assertEquals(
                "Zoë", match.text.substring(match.ranges.get(0).start, match.ranges.get(0).end));
        assertEquals(Match.Kind.NUMBER_START, contacts.find("5550", 0, 1).get(0).kind);
    }

    @Test
    void ranksByFavouritesAndRestoredCalls() {
        Contact john = new Contact().setNames("John");
        for (int id = 1; id <= 3; ++id) contacts.put(id, john);
        contacts.recordCall(2, 1_700_000_000_000L);
        assertEquals(List.of(2, 1, 3), findIds("5646"));
        contacts.put(4, john.setCallScore(contacts.getCallScore(2)));
        contacts.remove(2);
        assertEquals(List.of(4, 1, 3), findIds("5646"));
        contacts.put(3, new Contact().setNames("John").setFavourite(true));
        assertEquals(List.of(3, 4, 1), findIds("5646"));
    }

    @Test
    void searchesAListByEachRule() {
        contacts.put(1, new Contact().setNames("Sky Sports"));
        contacts.put(2, new Contact().setNames("World Sports").setWeight(5));
        assertEquals(List.of(2, 1), findIds("776787"));
        assertEquals(List.of(2, 1), findIds(""));
        assertEquals(List.of(), contacts.find("", 0, 1).get(0).ranges);
        assertEquals(List.of(), findIds("776887"));
        contacts.setMatching(Contacts.Matching.TYPO);
        assertEquals(Match.Kind.TYPO, contacts.find("776887", 0, 1).get(0).kind);
        contacts.setMatching(Contacts.Matching.POSITION);
        assertEquals(List.of(1, 2), findIds("776787"));
    }

    @Test
    void returnsAnyPageOfMatches() {
        for (int id = 0; id < 3000; ++id) contacts.put(id, new Contact().setNames("John"));
        for (int limit : new int[] {0, 255, 256, 257, 2048, Integer.MAX_VALUE}) {
            assertEquals(Math.min(limit, 2990), contacts.find("5", 10, limit).size());
        }
        assertEquals(10, contacts.find("5", 10, 1).get(0).id);
    }

    @Test
    void namesAnInvalidArgument() {
        Fixture.assertFailure(Status.NO_SUCH_CONTACT, "id is 5", () -> contacts.remove(5));
        Fixture.assertFailure(Status.BAD_ARGUMENT, "id -1 is outside", () -> contacts.remove(-1));
        Fixture.assertFailure(
                Status.BAD_ARGUMENT, "digits is \"x\"", () -> contacts.find("x", 0, 1));
    }
}
