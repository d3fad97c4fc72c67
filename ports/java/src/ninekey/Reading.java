package ninekey;

import java.util.List;

/** The pending input of {@link Mode#COMPOSE}, to display beside the candidates. */
public final class Reading {
    /** Pinyin with apostrophes, kana or Hangul; "" if there is none. */
    public final String text;
    /** The pinyin syllables that the first unfixed keys can be. */
    public final List<String> syllables;
    /** The index of the syllable that the key '&gt;' fixes. */
    public final int selectedSyllable;

    Reading(byte[] text, byte[][] syllables, int selectedSyllable) {
        this.text = Outputs.decode(text);
        this.syllables = Outputs.decodeAll(syllables);
        this.selectedSyllable = selectedSyllable;
    }
}
