import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import java.util.Random;
import ninekey.*;
import ninekey.NinekeyException.Status;
import org.junit.jupiter.api.Test;

final class SessionTest extends Fixture {
    @Test
    void returnsEveryMemberOfAResult() {
        Result result = pressKeys(session, "4663*");
        assertTrue(result.consumed);
        assertEquals(Mode.PREDICT, result.mode);
        assertEquals(1, result.selected);
        List<Candidate> candidates = session.getCandidates(0, Integer.MAX_VALUE);
        assertEquals(result.candidateCount, candidates.size());
        assertEquals(result.preedit, session.getCandidates(1, 1).get(0).text);
        assertEquals(4, candidates.get(0).keysConsumed);
        assertEquals(List.of(), session.getCandidates(Integer.MAX_VALUE, Integer.MAX_VALUE));
        assertEquals(candidates.get(2).text, session.select(2).preedit);
        assertFalse(session.press((char) (0x100 + '2')).consumed);
    }

    @Test
    void endsAMultiTapLetterAtItsTimeout() {
        assertEquals(Mode.MULTI_TAP, session.setMode(Mode.MULTI_TAP).mode);
        assertTrue(applyResult(session.press('2')).timerMillis > 0);
        applyResult(session.timeOut());
        String preedit = applyResult(session.press('2')).preedit;
        assertEquals("Aa", text + preedit);
    }

    @Test
    void commitsAPasswordLetterAfterAModeChange() {
        session.setField(Field.PASSWORD);
        session.press('2');
        assertTrue(session.hold('#').timerMillis > 0);
        assertEquals("a", session.timeOut().commit);
    }

    @Test
    void appliesItsOptions() {
        Session.Options options = new Session.Options();
        options.setCapitals(Session.Capitals.LOWER_CASE).setPrivate(true).setTextBytes(256);
        try (Session lowerCase = new Session(user, options)) {
            assertEquals("hello", pressKeys(lowerCase, "43556").preedit);
            lowerCase.insert(" Zibby ");
            assertEquals(List.of(), listWords());
        }
    }

    @Test
    void findsTheCandidateOfASideKey() {
        pressKeys(session, "8666");
        String expected = session.getCandidates(session.findSideCandidate(']'), 1).get(0).text;
        assertEquals(expected, session.press(']').commit.trim());
        assertEquals(-1, session.findSideCandidate('5'));
    }

    @Test
    void returnsThousandsOfConversions() {
        try (Pack pack = Pack.open(getPackFile("zh")); User owner = new User(pack);
                Session pinyin = new Session(owner)) {
            Result result = pressKeys(pinyin, "94");
            assertTrue(result.candidateCount > 100);
            assertEquals(result.candidateCount, pinyin.getCandidates(0, Integer.MAX_VALUE).size());
            assertTrue(pinyin.getReading().syllables.contains("yi"));
        }
    }

    @Test
    void erasesAnEmojiInUtf16Units() {
        assertEquals("1" + GRIN, session.insert("1" + GRIN).commit);
        assertEquals(2, session.press('<').erase);
        session.reset("1" + GRIN);
        assertEquals(2, session.press('<').erase);
        session.reset("");
        session.extend("1" + GRIN);
        assertEquals(2, session.press('<').erase);
    }

    @Test
    void takesTheErasedCountInUtf16Units() {
        session.paste("1" + GRIN + GRIN + GRIN);
        session.erase(4);
        assertEquals(2, session.press('<').erase);
        assertEquals(1, session.press('<').erase);
        assertFalse(session.press('<').consumed);
    }

    @Test
    void convertsCountsAfterALongText() {
        session.reset(GRIN.repeat(100000));
        for (int count = 0; count < 100; ++count) assertEquals(2, session.press('<').erase);
    }

    @Test
    void takesCursorOffsetsInUtf16Units() {
        String field = GRIN + " é good day";
        session.reset(field);
        Result result = session.moveCursor(field, field.length(), field.indexOf(" day"));
        assertEquals("good", result.preedit);
        assertEquals(4, result.erase);
        assertFailure(Status.BAD_ARGUMENT, "newOffset 1 is inside a surrogate pair",
                () -> session.moveCursor(field, 0, 1));
        assertFailure(Status.BAD_ARGUMENT, "oldOffset 99 is outside 0..13",
                () -> session.moveCursor(field, 99, 0));
    }

    @Test
    void stepsTheCursorInUtf16Units() {
        String field = "é" + GRIN + " good day";
        assertEquals(3, session.findCursorOffset(field, 1, Session.Step.RIGHT));
        assertEquals(1, session.findCursorOffset(field, 3, Session.Step.LEFT));
        assertEquals(8, session.findCursorOffset(field, 5, Session.Step.WORD_RIGHT));
    }

    @Test
    void neverSplitsASurrogatePair() {
        Random random = new Random(1);
        String keys = "0123456789*<<<<<=";
        for (int step = 0; step < 5000; ++step) {
            int choice = random.nextInt(keys.length() + 4);
            if (choice < keys.length()) {
                applyResult(session.press(keys.charAt(choice)));
            } else if (choice == keys.length()) {
                applyResult(session.hold('<'));
            } else {
                applyResult(session.insert(List.of(GRIN, " 𠮷野 ", "é").get(random.nextInt(3))));
            }
            assertTrue(
                    text.isEmpty() || !Character.isHighSurrogate(text.charAt(text.length() - 1)));
        }
    }

    @Test
    void replacesAnUnpairedSurrogate() {
        assertEquals("\uFFFDa\uFFFD", session.insert("\uDE00a\uD83D").commit);
    }

    @Test
    void learnsAndUnlearnsOnlyTypedText() {
        session.paste("Quorx ");
        session.insert("Zibby ");
        assertEquals(List.of("LEARNED Zibby|"), listWords());
        session.unlearn("Zibby");
        assertEquals(List.of(), listWords());
    }

    @Test
    void namesAnInvalidArgument() {
        assertFailure(Status.BAD_ARGUMENT, "index is 99", () -> session.pick(99));
        assertFailure(Status.BAD_ARGUMENT, "index -1 is outside 0..", () -> session.pick(-1));
        assertFailure(Status.BAD_ARGUMENT, "key is \"%\"", () -> session.hold('%'));
        assertFailure(
                Status.BAD_ARGUMENT, "text has U+0000 at offset 1", () -> session.insert("a\0b"));
        assertFailure(Status.BAD_ARGUMENT, "textBytes 1 is outside",
                () -> new Session.Options().setTextBytes(1));
    }
}
