package ninekey;

/** What a session's keys type. */
public enum Mode {
    /** One press for each letter. */
    PREDICT,
    /** As PREDICT, with the case of the word's first letter inverted. */
    SHIFT,
    /** As PREDICT, in capitals. */
    CAPITALS,
    /** Repeated presses select a letter. */
    MULTI_TAP,
    /** Keys type their digits. */
    DIGITS,
    /** Multi-tap for one word. */
    SPELL,
    /** Keys '1' to '9' and '0' pick the candidates. */
    SYMBOLS,
    /** Keys build a reading, which is converted to Chinese, Japanese or Korean. */
    COMPOSE
}
