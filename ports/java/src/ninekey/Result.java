package ninekey;

/** The edits to apply to the text field: {@link #erase}, {@link #commit}, then {@link #preedit}. */
public final class Result {
    /** What holding '&gt;' did to the selected word. */
    public enum WordChange {
        /** Nothing, or the event was another one. */
        NONE,
        /** As {@link User#forget}. */
        FORGOTTEN,
        /** As {@link User#block}. */
        BLOCKED,
        /** As {@link User#unblock}. */
        UNBLOCKED
    }

    private static final Mode[] MODES = Mode.values();
    private static final WordChange[] WORD_CHANGES = WordChange.values();
    private static final InputMethod[] INPUT_METHODS = InputMethod.values();

    /** If false, nothing changed: forward the key to the application. */
    public final boolean consumed;
    /** The UTF-16 units of committed text to delete before the cursor. */
    public final int erase;
    /** The text to insert at the cursor. */
    public final String commit;
    /** The composing text, which replaces the previous preedit at the cursor. */
    public final String preedit;
    /** If not 0, call {@link Session#timeOut} after this many milliseconds without an event. */
    public final int timerMillis;
    /** The session's mode after the event. */
    public final Mode mode;
    /** The number of candidates, which can be thousands in {@link Mode#COMPOSE}. */
    public final int candidateCount;
    /** The index of the candidate in the preedit, or -1. */
    public final int selected;
    /** The word of {@link #wordChange}, or "" if there is none. */
    public final String changedWord;
    /** What this event did, if it was holding '&gt;'. */
    public final WordChange wordChange;
    /** That of {@link Mode#COMPOSE} in this field type. */
    public final InputMethod inputMethod;
    /** The text ends in a space that punctuation or '=' removes, and that '0' confirms. */
    public final boolean hasAutomaticSpace;
    /**
     * The cursor is inside a word. Before pressing '*' or '^', move it by {@link
     * Session.Step#WORD_RIGHT}, which reopens that word.
     */
    public final boolean isInsideWord;

    /** Here {@code erase} is in code points. Session converts it. */
    Result(boolean consumed, int erase, byte[] commit, byte[] preedit, int timerMillis, int mode,
            int candidateCount, int selected, byte[] changedWord, int wordChange, int inputMethod,
            boolean hasAutomaticSpace, boolean isInsideWord) {
        this.consumed = consumed;
        this.erase = erase;
        this.commit = Outputs.decode(commit);
        this.preedit = Outputs.decode(preedit);
        this.timerMillis = timerMillis;
        this.mode = MODES[mode];
        this.candidateCount = candidateCount;
        this.selected = selected;
        this.changedWord = Outputs.decode(changedWord);
        this.wordChange = WORD_CHANGES[wordChange];
        this.inputMethod = INPUT_METHODS[inputMethod];
        this.hasAutomaticSpace = hasAutomaticSpace;
        this.isInsideWord = isInsideWord;
    }

    Result(Result source, int erase) {
        consumed = source.consumed;
        this.erase = erase;
        commit = source.commit;
        preedit = source.preedit;
        timerMillis = source.timerMillis;
        mode = source.mode;
        candidateCount = source.candidateCount;
        selected = source.selected;
        changedWord = source.changedWord;
        wordChange = source.wordChange;
        inputMethod = source.inputMethod;
        hasAutomaticSpace = source.hasAutomaticSpace;
        isInsideWord = source.isInsideWord;
    }
}
