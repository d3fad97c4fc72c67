package ninekey;

import java.util.List;

/** A contact that the digits match, and where they match it. */
public final class Match {
    /** The quality of a match, best first. */
    public enum Kind {
        /** The digits spell a whole word, or the whole name. */
        WHOLE,
        /** They start at a word of a name. */
        START,
        /** They start a number. */
        NUMBER_START,
        /** They start inside a word of a name. */
        MIDDLE,
        /** They are inside a number. */
        NUMBER_MIDDLE,
        /** They match a name except for one key. */
        TYPO
    }

    /** A matched part of {@link Match#text}, as the arguments of {@code substring}. */
    public static final class Range {
        /** The offset of its first unit. */
        public final int start;
        /** The offset after its last unit. */
        public final int end;

        Range(int start, int end) {
            this.start = start;
            this.end = end;
        }
    }

    /** The contact's id. */
    public final int id;
    /** The quality of the match. */
    public final Kind kind;
    /** An index of the contact's numbers for the two number kinds, and otherwise of its names. */
    public final int field;
    /** The text of that name or number. */
    public final String text;
    /** The parts to highlight, in ascending order. */
    public final List<Range> ranges;

    /** {@code bounds} has the start and the end of each range, in code points. */
    Match(int id, int kind, int field, byte[] text, int[] bounds) {
        this.id = id;
        this.kind = Kind.values()[kind];
        this.field = field;
        this.text = Outputs.decode(text);
        Range[] unitRanges = new Range[bounds.length / 2];
        for (int index = 0; index < unitRanges.length; ++index) {
            unitRanges[index] = new Range(this.text.offsetByCodePoints(0, bounds[2 * index]),
                    this.text.offsetByCodePoints(0, bounds[2 * index + 1]));
        }
        ranges = Outputs.toList(unitRanges);
    }
}
