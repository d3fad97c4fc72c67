package ninekey;

/**
 * Owns native memory, which only {@link #close} releases. Handles may be closed in any order, and
 * are thread-safe. Every method of a closed handle throws {@code IllegalStateException}.
 */
public abstract class Handle implements AutoCloseable {
    /**
     * Is held during each native call. It refers to the pack buffers that the call may read, so
     * that they stay reachable until it returns: Java 8 has no reachabilityFence.
     */
    final Object lock;
    private long address;

    Handle(Object lock, long address) {
        this.lock = lock;
        this.address = address;
    }

    /** The address is valid while the caller holds the lock. */
    final long getAddress() {
        if (address == 0)
            throw new IllegalStateException("this " + getClass().getSimpleName() + " is closed");
        return address;
    }

    abstract void free(long address);

    /**
     * Releases the native memory. Handles that were created from this one stay valid. A second call
     * does nothing.
     */
    @Override
    public void close() {
        synchronized (lock) {
            if (address != 0) free(address);
            address = 0;
        }
    }
}
