package ninekey;

import static ninekey.Arguments.encode;
import static ninekey.Arguments.requireNonNull;
import static ninekey.Outputs.decode;

import java.io.File;
import java.nio.ByteBuffer;
import java.util.List;

/** The data of one language. Any number of users may share a pack. */
public final class Pack extends Handle {
    /** While it is held, no pack closes. Taking the locks of several packs could deadlock. */
    static final Object CLOSE_LOCK = new Object();
    private static final int ALIGNMENT = 8;

    private Pack(ByteBuffer buffer, long address) {
        super(new Object[] {buffer}, address);
    }

    /** Copies the file into memory and verifies it. The file may then be changed or removed. */
    public static Pack open(File file) {
        return new Pack(
                null, Native.packOpenFile(encode("file", requireNonNull("file", file).getPath())));
    }

    /**
     * Verifies the bytes from the buffer's position to its limit, and changes neither. A direct or
     * mapped buffer whose position is aligned to 8 bytes is used in place: its contents must not
     * change until the pack and every handle created from it are closed. Any other is copied.
     */
    public static Pack open(ByteBuffer bytes) {
        ByteBuffer buffer = requireNonNull("bytes", bytes).slice();
        long address = Native.getBufferAddress(buffer);
        int size = buffer.remaining();
        if (address == 0 || address % ALIGNMENT != 0) {
            ByteBuffer copy = ByteBuffer.allocateDirect(size + ALIGNMENT);
            long start = Native.getBufferAddress(copy);
            int padding = (int) (-start & (ALIGNMENT - 1));
            copy.position(padding);
            buffer = copy.put(buffer);
            address = start + padding;
        }
        return new Pack(buffer, Native.packOpen(address, size));
    }

    /** Returns the language's code, such as "en". */
    public String getLanguage() {
        synchronized (lock) {
            return decode(Native.packGetLanguage(getAddress()));
        }
    }

    /** Returns the sources and the license of the pack's data. */
    public String getCredits() {
        synchronized (lock) {
            return decode(Native.packGetCredits(getAddress()));
        }
    }

    /** Returns the punctuation key, '1', and then the letter keys. */
    public List<Key> getKeys() {
        synchronized (lock) {
            return Outputs.toList(Native.packListKeys(getAddress()));
        }
    }

    /** Returns how keys build a reading in {@link Mode#COMPOSE}. */
    public InputMethod getInputMethod() {
        synchronized (lock) {
            return InputMethod.values()[Native.packGetInputMethod(getAddress())];
        }
    }

    /**
     * Returns the kana or jamo of key '0' to '9' in multi-tap order; "" for other input methods.
     */
    public String getComposeLetters(char key) {
        synchronized (lock) {
            return decode(Native.packGetComposeLetters(getAddress(), key));
        }
    }

    @Override
    public void close() {
        synchronized (CLOSE_LOCK) {
            super.close();
        }
    }

    @Override
    void free(long address) {
        Native.packFree(address);
    }
}
