package ninekey;

import static ninekey.Arguments.encode;
import static ninekey.Arguments.requireNonNegative;
import static ninekey.Arguments.requireNonNull;

import java.util.List;

/** A list of contacts or other items, which is searched by digits. Ids are not negative. */
public final class Contacts extends Handle {
    /** The rule by which digits match and rank contacts. */
    public enum Matching {
        /** By words, initials and numbers. */
        SMART,
        /** The same, followed by matches with one mistyped key, from five digits. */
        TYPO,
        /** Anywhere in a name or a number, by position and then id. */
        POSITION
    }

    /** Creates an empty list with {@link Matching#SMART}. */
    public Contacts() {
        super(new Object(), Native.contactsNew());
    }

    /** Sets the rule of {@link #find}. */
    public void setMatching(Matching matching) {
        synchronized (lock) {
            Native.contactsSetMatching(
                    getAddress(), requireNonNull("matching", matching).ordinal());
        }
    }

    /** Copies {@code contact}, which replaces any with this id. Lower ids win ties. */
    public void put(int id, Contact contact) {
        requireNonNull("contact", contact);
        synchronized (lock) {
            Native.contactsPut(getAddress(), requireNonNegative("id", id), contact.names,
                    contact.numbers, contact.isFavourite, contact.callScore, contact.weight);
        }
    }

    /** Removes the contact that has this id. */
    public void remove(int id) {
        synchronized (lock) {
            Native.contactsRemove(getAddress(), requireNonNegative("id", id));
        }
    }

    /**
     * Raises a contact's rank. {@code unixMillis} is as from {@code System.currentTimeMillis()}.
     */
    public void recordCall(int id, long unixMillis) {
        synchronized (lock) {
            Native.contactsRecordCall(
                    getAddress(), requireNonNegative("id", id), unixMillis / 1000.0);
        }
    }

    /** Returns a summary of a contact's calls, to save for {@link Contact#setCallScore}. */
    public int getCallScore(int id) {
        synchronized (lock) {
            return Native.contactsGetCallScore(getAddress(), requireNonNegative("id", id));
        }
    }

    /**
     * Returns at most {@code limit} matches in rank order, after the first {@code offset}. {@code
     * digits} may start with '+'. If it is empty, every contact matches.
     */
    public List<Match> find(String digits, int offset, int limit) {
        synchronized (lock) {
            return Outputs.toList(Native.contactsFind(getAddress(), encode("digits", digits),
                    requireNonNegative("offset", offset), requireNonNegative("limit", limit)));
        }
    }

    @Override
    void free(long address) {
        Native.contactsFree(address);
    }
}
