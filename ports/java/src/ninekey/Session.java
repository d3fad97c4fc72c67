package ninekey;

import static ninekey.Arguments.encode;
import static ninekey.Arguments.encodeOffset;
import static ninekey.Arguments.requireNonNegative;
import static ninekey.Arguments.requireNonNull;

import java.util.Arrays;
import java.util.List;

/** The input state of one text field. Each event returns the edits to apply to that field. */
public final class Session extends Handle {
    /** Restricts the field type's capitals. */
    public enum Capitals {
        /** No restriction. */
        AUTOMATIC,
        /** Only names are capitalized. */
        NO_SENTENCE_START,
        /** Only shifted words are capitalized. */
        LOWER_CASE
    }

    /** A move of the cursor, for a '[' or ']' that is not consumed. */
    public enum Step {
        /** For a press of '[': by one grapheme cluster. */
        LEFT,
        /** For a press of ']'. */
        RIGHT,
        /** For a long press of '[': to the end of the previous word. */
        WORD_LEFT,
        /** For a long press of ']': to the next end of a word. */
        WORD_RIGHT
    }

    /** The settings of a new session. Each setter returns this object. */
    public static final class Options {
        boolean sentence;
        boolean isPrivate;
        int textBytes;
        Capitals capitals = Capitals.AUTOMATIC;
        boolean classic;

        /** Creates the default options. */
        public Options() {}

        /** Lets later words change earlier ones. */
        public Options setSentence(boolean sentence) {
            this.sentence = sentence;
            return this;
        }

        /** Disables learning. */
        public Options setPrivate(boolean isPrivate) {
            this.isPrivate = isPrivate;
            return this;
        }

        /** Sets how much UTF-8 text Backspace can reopen: 256 to 65,535 bytes; 4,096 by default. */
        public Options setTextBytes(int textBytes) {
            this.textBytes = Arguments.requireInRange("textBytes", textBytes, 256, 65535);
            return this;
        }

        /** Restricts the field type's capitals. */
        public Options setCapitals(Capitals capitals) {
            this.capitals = requireNonNull("capitals", capitals);
            return this;
        }

        /**
         * Orders words by their adaptive frequency alone, as the first T9 phones did. The only mode
         * is then {@link Mode#PREDICT}, and the sentence and capitals options are ignored.
         */
        public Options setClassic(boolean classic) {
            this.classic = classic;
            return this;
        }
    }

    private final CommittedText committedText = new CommittedText();

    /** Creates a session with the default options. */
    public Session(User user) {
        this(user, new Options());
    }

    /** Creates a session for a field of type {@link Field#TEXT}. */
    public Session(User user, Options options) {
        super(requireNonNull("user", user).lock,
                createNative(user, requireNonNull("options", options)));
    }

    private static long createNative(User user, Options options) {
        synchronized (user.lock) {
            return Native.sessionNew(user.getAddress(), options.sentence, options.isPrivate,
                    options.textBytes, options.capitals.ordinal(), options.classic);
        }
    }

    /**
     * Sends a key: a {@link Key#label}, a digit, '*' (next candidate), '^' (previous candidate),
     * '#' (next mode), '&lt;' (backspace), '&gt;' (lock a letter, or symbols), '=' (accept), '['
     * (left) or ']' (right).
     */
    public Result press(char key) {
        synchronized (lock) {
            return applyResult(Native.sessionPress(getAddress(), key));
        }
    }

    /**
     * Sends a long press, instead of a press. A digit commits the preedit and then itself. The
     * others are '*' (symbols), '#' (spell), '&lt;' (erase a word), '&gt;' (forget the word), '='
     * (line break), and '[' and ']' (the previous and next ten conversions).
     */
    public Result hold(char key) {
        synchronized (lock) {
            return applyResult(Native.sessionHold(getAddress(), key));
        }
    }

    /** Ends the current multi-tap letter. Call it after {@link Result#timerMillis}. */
    public Result timeOut() {
        synchronized (lock) {
            return applyResult(Native.sessionTimeOut(getAddress()));
        }
    }

    /** Moves a candidate into the preedit. Not consumed in {@link Mode#SYMBOLS}. */
    public Result select(int index) {
        synchronized (lock) {
            return applyResult(
                    Native.sessionSelect(getAddress(), requireNonNegative("index", index)));
        }
    }

    /**
     * Commits a candidate, with no space after it. The keys that it does not consume stay pending.
     */
    public Result pick(int index) {
        synchronized (lock) {
            return applyResult(
                    Native.sessionPick(getAddress(), requireNonNegative("index", index)));
        }
    }

    /** Commits a candidate that was touched, with an automatic space where a word may follow. */
    public Result pickWithSpace(int index) {
        synchronized (lock) {
            return applyResult(
                    Native.sessionPickWithSpace(getAddress(), requireNonNegative("index", index)));
        }
    }

    /** Fixes one of {@link Reading#syllables}. */
    public Result pickSyllable(int index) {
        synchronized (lock) {
            return applyResult(
                    Native.sessionPickSyllable(getAddress(), requireNonNegative("index", index)));
        }
    }

    /** Commits the preedit and then {@code text}, which may be empty, and learns both. */
    public Result insert(CharSequence text) {
        synchronized (lock) {
            return applyResult(Native.sessionInsert(getAddress(), encode("text", text)));
        }
    }

    /**
     * As {@link #insert}, but never learns {@code text}: for a paste, or another keyboard's input.
     */
    public Result paste(CharSequence text) {
        synchronized (lock) {
            return applyResult(Native.sessionPaste(getAddress(), encode("text", text)));
        }
    }

    /**
     * Discards the preedit, and unlearns {@code count} units before the cursor that you have
     * deleted.
     */
    public Result erase(int count) {
        synchronized (lock) {
            return applyResult(Native.sessionErase(
                    getAddress(), committedText.removeUnits(requireNonNegative("count", count))));
        }
    }

    /** Unlearns {@code text}, which this session typed and you have deleted anywhere else. */
    public Result unlearn(CharSequence text) {
        synchronized (lock) {
            return applyResult(Native.sessionUnlearn(getAddress(), encode("text", text)));
        }
    }

    /**
     * Supplies the field's text before the cursor, so that Backspace can continue into it. The
     * preedit must be empty, and {@code textBefore} must end in the text that the session already
     * has.
     */
    public Result extend(CharSequence textBefore) {
        synchronized (lock) {
            return applyResult(Native.sessionExtend(getAddress(), encode("textBefore", textBefore)),
                    textBefore);
        }
    }

    /** Discards the preedit. */
    public Result cancel() {
        synchronized (lock) {
            return applyResult(Native.sessionCancel(getAddress()));
        }
    }

    /**
     * Cancels, and sets the context to {@code textBefore}, which is not learned. Call it when the
     * focus moves, or when the text has changed in an unknown way.
     */
    public Result reset(CharSequence textBefore) {
        synchronized (lock) {
            return applyResult(Native.sessionReset(getAddress(), encode("textBefore", textBefore)),
                    textBefore);
        }
    }

    /**
     * Changes the mode. Not consumed for {@link Mode#SYMBOLS}, or if the languages or the field
     * lack it.
     */
    public Result setMode(Mode mode) {
        synchronized (lock) {
            return applyResult(
                    Native.sessionSetMode(getAddress(), requireNonNull("mode", mode).ordinal()));
        }
    }

    /** Acts as a reset with no text, and changes the field type. */
    public Result setField(Field field) {
        synchronized (lock) {
            return applyResult(
                    Native.sessionSetField(getAddress(), requireNonNull("field", field).ordinal()),
                    "");
        }
    }

    /**
     * Reports that the cursor has moved between two offsets of the field's {@code text}, and
     * reopens the word that ends there. Commit the preedit, by inserting "", before moving.
     */
    public Result moveCursor(CharSequence text, int oldOffset, int newOffset) {
        byte[] bytes = encode("text", text);
        synchronized (lock) {
            Result result = Native.sessionMoveCursor(getAddress(), bytes,
                    encodeOffset("oldOffset", oldOffset, text, bytes),
                    encodeOffset("newOffset", newOffset, text, bytes));
            return applyResult(result, text.subSequence(0, newOffset));
        }
    }

    /** Returns the offset of {@code text} at which one step from {@code offset} ends. */
    public int findCursorOffset(CharSequence text, int offset, Step step) {
        byte[] bytes = encode("text", text);
        synchronized (lock) {
            int byteOffset = Native.sessionFindCursorOffset(getAddress(), bytes,
                    encodeOffset("offset", offset, text, bytes),
                    requireNonNull("step", step).ordinal());
            return Outputs.decode(Arrays.copyOf(bytes, byteOffset)).length();
        }
    }

    /** Returns the index of the candidate that the key '[' or ']' would commit, or -1. */
    public int findSideCandidate(char key) {
        synchronized (lock) {
            return Native.sessionFindSideCandidate(getAddress(), key);
        }
    }

    /** Returns at most {@code limit} candidates in rank order, after the first {@code offset}. */
    public List<Candidate> getCandidates(int offset, int limit) {
        synchronized (lock) {
            return Candidate.decodeAll(Native.sessionListCandidates(getAddress(),
                    requireNonNegative("offset", offset), requireNonNegative("limit", limit)));
        }
    }

    /** Returns the pending input of {@link Mode#COMPOSE}. */
    public Reading getReading() {
        synchronized (lock) {
            return Native.sessionGetReading(getAddress());
        }
    }

    /** Records a native result, and returns it with {@code erase} in UTF-16 units. */
    private Result applyResult(Result result) {
        int unitCount = committedText.removeCodePoints(result.erase);
        committedText.append(result.commit);
        return unitCount == result.erase ? result : new Result(result, unitCount);
    }

    /** For an event that replaces the text before the cursor. */
    private Result applyResult(Result result, CharSequence textBefore) {
        committedText.set(textBefore);
        return applyResult(result);
    }

    @Override
    void free(long address) {
        Native.sessionFree(address);
    }
}
