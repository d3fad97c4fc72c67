package ninekey;

/** A punctuation or letter key of a pack's keymap. */
public final class Key {
    /** The argument of {@link Session#press}: a digit on a phone keypad, and otherwise a letter. */
    public final char label;
    /** Its letters, in multi-tap order. */
    public final String letters;
    /** Its row, in key sizes from 1; 0 if the keymap does not position it. */
    public final float row;
    /** Its column, in the same units. It may be fractional. */
    public final float column;

    Key(char label, byte[] letters, float row, float column) {
        this.label = label;
        this.letters = Outputs.decode(letters);
        this.row = row;
        this.column = column;
    }
}
