package ninekey;

/** Information about the library. */
public final class Ninekey {
    private Ninekey() {}

    /** Returns the native library's version, such as "0.1.0". */
    public static String getVersion() {
        return Outputs.decode(Native.getVersion());
    }
}
