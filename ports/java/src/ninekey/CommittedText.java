package ninekey;

/**
 * A copy of the text before the cursor, which converts the library's counts of code points to and
 * from UTF-16 units. It is at least as long as the session's text; each code point beyond it counts
 * as one unit.
 */
final class CommittedText {
    /** The largest value of Session.Options.setTextBytes. */
    private static final int MIN_RETAINED_LENGTH = 65535;

    private final StringBuilder text = new StringBuilder();

    void set(CharSequence textBefore) {
        text.setLength(0);
        append(textBefore);
    }

    void append(CharSequence suffix) {
        text.append(suffix);
        if (text.length() > 2 * MIN_RETAINED_LENGTH)
            text.delete(0, text.length() - MIN_RETAINED_LENGTH);
    }

    /** Removes code points from the end, and returns their length in units. */
    int removeCodePoints(int count) {
        int unitCount = 0;
        for (; count > 0 && text.length() > 0; --count) unitCount += removeLastCodePoint();
        return unitCount + count;
    }

    /**
     * Removes units from the end, and returns their code point count. Half of a pair counts as
     * one.
     */
    int removeUnits(int count) {
        int codePointCount = 0;
        for (; count > 0 && text.length() > 0; ++codePointCount) count -= removeLastCodePoint();
        return codePointCount + Math.max(count, 0);
    }

    private int removeLastCodePoint() {
        int unitCount = Character.charCount(text.codePointBefore(text.length()));
        text.setLength(text.length() - unitCount);
        return unitCount;
    }
}
