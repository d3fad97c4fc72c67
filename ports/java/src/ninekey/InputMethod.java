package ninekey;

/** How keys build a reading in {@link Mode#COMPOSE}. */
public enum InputMethod {
    /** There is no compose mode. */
    NONE,
    /** Chinese. */
    PINYIN,
    /** Japanese. */
    KANA,
    /** Korean. */
    HANGUL
}
