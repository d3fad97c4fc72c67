package ninekey;

import static ninekey.Arguments.encode;
import static ninekey.Arguments.requireInRange;
import static ninekey.Arguments.requireNonNull;

import java.util.Arrays;
import java.util.List;

/**
 * One person's learned words and history. Calls to a user and its sessions take one lock, so
 * another thread may call {@link #save}.
 *
 * <p>Words are compared without regard to letter case, apostrophe variant or Unicode normalization.
 */
public final class User extends Handle {
    /** The order of {@link #findWords}. */
    public enum WordOrder {
        /** The most probable first, without context. */
        PROBABILITY,
        /** Alphabetical. */
        ALPHABETICAL
    }

    private static final int MAX_PACK_COUNT = 4;

    /** Creates an empty user for one to four languages, the primary one first. */
    public User(Pack... packs) {
        this(Arrays.asList(requireNonNull("packs", packs)), 0, 0);
    }

    /**
     * Creates an empty user with limits on its memory.
     *
     * @param packs one to four languages, the primary one first
     * @param words 16 to 65,533; 0 for 60,000
     * @param history in words: a power of two from 16 to 32,768; 0 for 32,768
     */
    public User(List<Pack> packs, int words, int history) {
        this(requireNonNull("packs", packs).toArray(new Pack[0]), words, history);
    }

    // The lock is an array of the current packs, which refer to their buffers.
    private User(Pack[] packs, int words, int history) {
        super(Arrays.copyOf(packs, MAX_PACK_COUNT), createNative(packs, words, history));
    }

    private static long createNative(Pack[] packs, int words, int history) {
        synchronized (Pack.CLOSE_LOCK) {
            return Native.userNew(getAddresses(packs), requireInRange("words", words, 0, 65533),
                    requireInRange("history", history, 0, 32768));
        }
    }

    private static long[] getAddresses(Pack[] packs) {
        long[] addresses =
                new long[requireInRange("the pack count", packs.length, 1, MAX_PACK_COUNT)];
        for (int index = 0; index < packs.length; ++index) {
            addresses[index] = requireNonNull("packs[" + index + "]", packs[index]).getAddress();
        }
        return addresses;
    }

    /**
     * Switches to other languages, and keeps the learned data. Each session keeps its options,
     * field type and text, and acts as after {@link Session#reset}: commit its preedit first.
     */
    public void setPacks(Pack... packs) {
        Pack[] copy = requireNonNull("packs", packs).clone();
        synchronized (lock) {
            synchronized (Pack.CLOSE_LOCK) {
                Native.userSetPacks(getAddress(), getAddresses(copy));
            }
            System.arraycopy(Arrays.copyOf(copy, MAX_PACK_COUNT), 0, lock, 0, MAX_PACK_COUNT);
        }
    }

    /** Adds a word, or any one line of at most 220 bytes of UTF-8 with no space at either end. */
    public void add(String word) {
        synchronized (lock) {
            Native.userAdd(getAddress(), encode("word", word));
        }
    }

    /**
     * Offers {@code text} for the keys of {@code shortcut}: at most 34 bytes, with no whitespace.
     */
    public void addShortcut(String text, String shortcut) {
        synchronized (lock) {
            Native.userAddShortcut(
                    getAddress(), encode("text", text), encode("shortcut", shortcut));
        }
    }

    /** Removes an added or learned word, or a shortcut by either of its strings. */
    public void forget(String word) {
        synchronized (lock) {
            Native.userForget(getAddress(), encode("word", word));
        }
    }

    /** Stops offering a word, even if a pack has it. */
    public void block(String word) {
        synchronized (lock) {
            Native.userBlock(getAddress(), encode("word", word));
        }
    }

    /** Reverts {@link #block}. */
    public void unblock(String word) {
        synchronized (lock) {
            Native.userUnblock(getAddress(), encode("word", word));
        }
    }

    /** Removes the words, shortcuts, blocks and history. Sessions stay valid. */
    public void clear() {
        synchronized (lock) {
            Native.userClear(getAddress());
        }
    }

    /**
     * Offers the words of {@code names}, the most important first, instead of the previous ones. At
     * most 5,000 are used, and they are never saved.
     */
    public void setContactNames(List<String> names) {
        StringBuilder lines = new StringBuilder();
        for (String name : requireNonNull("names", names)) {
            lines.append(requireNonNull("an element of names", name)).append('\n');
        }
        synchronized (lock) {
            Native.userSetContactNames(getAddress(), encode("names", lines));
        }
    }

    /** Returns the added, learned and blocked words, including typed words that a pack has. */
    public List<Word> listWords() {
        synchronized (lock) {
            return Outputs.toList(Native.userListWords(getAddress()));
        }
    }

    /** Returns every word of the packs and the user that has exactly these keys, such as "4663". */
    public List<String> findWords(String keys, WordOrder order) {
        synchronized (lock) {
            String lines = Outputs.decode(Native.userFindWords(
                    getAddress(), encode("keys", keys), requireNonNull("order", order).ordinal()));
            return Outputs.toList(lines.isEmpty() ? new String[0] : lines.split("\n"));
        }
    }

    /** Serializes the model. The bytes contain recent messages, and must be kept private. */
    public byte[] save() {
        synchronized (lock) {
            return Native.userSave(getAddress());
        }
    }

    /** Replaces the model with a saved one, which may be from other packs. Sessions stay valid. */
    public void load(byte[] bytes) {
        synchronized (lock) {
            Native.userLoad(getAddress(), requireNonNull("bytes", bytes));
        }
    }

    /** Returns the model as the text of {@code ninekey user export}, which must be kept private. */
    public String exportText() {
        synchronized (lock) {
            return Outputs.decode(Native.userExport(getAddress()));
        }
    }

    /**
     * Merges an export into the model, skipping messages that it already has. Sessions stay valid.
     */
    public void importText(String text) {
        synchronized (lock) {
            Native.userImport(getAddress(), encode("text", text));
        }
    }

    @Override
    void free(long address) {
        Native.userFree(address);
    }
}
