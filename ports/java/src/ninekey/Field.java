package ninekey;

/** The type of a text field, which determines capitals, punctuation, candidates and learning. */
public enum Field {
    /** Sentences. */
    TEXT,
    /** A person's name. */
    NAME,
    /** An email address. */
    EMAIL,
    /** A web address. */
    URL,
    /** A query. */
    SEARCH,
    /** A password, of which nothing is learned. */
    PASSWORD,
    /** Digits. */
    NUMBER
}
