package ninekey;

/** An entry of a user's dictionary. */
public final class Word {
    /** How a word entered the dictionary. */
    public enum Kind {
        /** By {@link User#add} or {@link User#addShortcut}. */
        ADDED,
        /** From typed text, including words that a pack has. */
        LEARNED,
        /** By {@link User#block}. */
        BLOCKED
    }

    /** How it entered the dictionary. */
    public final Kind kind;
    /** The word or phrase. */
    public final String text;
    /** Its shortcut, or "" if it has none. */
    public final String shortcut;

    Word(int kind, byte[] text, byte[] shortcut) {
        this.kind = Kind.values()[kind];
        this.text = Outputs.decode(text);
        this.shortcut = Outputs.decode(shortcut);
    }
}
