package ninekey;

/** A failure, whose message names the arguments and their values, but never typed text. */
public final class NinekeyException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The cause of a failure. */
    public enum Status {
        /** An argument is out of range. */
        BAD_ARGUMENT,
        /** Text is not valid UTF-8. */
        BAD_TEXT,
        /** A native allocation failed. */
        NO_MEMORY,
        /** The file cannot be read. */
        CANNOT_READ,
        /** The bytes are not a pack. */
        NOT_A_PACK,
        /** The pack requires a later version of the library. */
        NEWER_PACK,
        /** The pack is truncated. */
        CUT_PACK,
        /** A checksum of the pack is wrong. */
        DAMAGED_PACK,
        /** The user data is malformed, or exceeds the user's limits. */
        BAD_USER_DATA,
        /** The word or shortcut is invalid, or the user's capacity is exhausted. */
        WORD_REFUSED,
        /** Not used in Java, which allocates its buffers. */
        BUFFER_TOO_SMALL,
        /** No contact has the id. */
        NO_SUCH_CONTACT
    }

    /** The cause. */
    private final Status status;

    NinekeyException(String message) {
        super(message);
        status = Status.BAD_ARGUMENT;
    }

    NinekeyException(int status, byte[] message) {
        super(Outputs.decode(message));
        this.status = Status.values()[status - 1]; // NINEKEY_OK is 0.
    }

    /** Returns the cause of the failure. */
    public Status getStatus() {
        return status;
    }
}
