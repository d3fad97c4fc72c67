package ninekey;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A text that the pending keys can be. */
public final class Candidate {
    /** Why a candidate is offered. */
    public enum Kind {
        /** A word that the keys spell. */
        MATCH,
        /** A longer word that starts with the keys. */
        COMPLETION,
        /** A word within one typo of the keys. */
        CORRECTION,
        /** A next word, before any key. */
        PREDICTION,
        /** A spelling that no dictionary has. */
        GUESS,
        /** An emoji. */
        EMOJI,
        /** A punctuation mark or another symbol. */
        SYMBOL,
        /** Picking it opens a symbol page. */
        PAGE
    }

    private static final Kind[] KINDS = Kind.values();

    /** Why it is offered. */
    public final Kind kind;
    /** The text to display. */
    public final String text;
    /** How many of the pending keys it replaces. */
    public final int keysConsumed;

    private Candidate(int kind, String text, int keysConsumed) {
        this.kind = KINDS[kind];
        this.text = text;
        this.keysConsumed = keysConsumed;
    }

    /** Each record has one byte each for the kind, the keys and the text's size, and the text. */
    static List<Candidate> decodeAll(byte[] records) {
        List<Candidate> candidates = new ArrayList<>();
        for (int offset = 0; offset < records.length;) {
            int size = records[offset + 2] & 0xFF;
            String text = new String(records, offset + 3, size, StandardCharsets.UTF_8);
            candidates.add(new Candidate(records[offset], text, records[offset + 1] & 0xFF));
            offset += 3 + size;
        }
        return Collections.unmodifiableList(candidates);
    }
}
