package ninekey;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Validates and encodes the arguments of Native. No message includes text, which is private. */
final class Arguments {
    private static final Pattern UNPAIRED_SURROGATE = Pattern.compile("\\p{Cs}");

    private Arguments() {}

    static <T> T requireNonNull(String name, T value) {
        if (value == null) throw new NullPointerException(name + " is null");
        return value;
    }

    static int requireInRange(String name, int value, int min, int max) {
        if (value >= min && value <= max) return value;
        throw new NinekeyException(name + " " + value + " is outside " + min + ".." + max);
    }

    static int requireNonNegative(String name, int value) {
        return requireInRange(name, value, 0, Integer.MAX_VALUE);
    }

    /** Converts an offset of {@code text} from UTF-16 units to one of its UTF-8 {@code bytes}. */
    static int encodeOffset(String name, int offset, CharSequence text, byte[] bytes) {
        requireInRange(name, offset, 0, text.length());
        if (offset > 0 && Character.codePointAt(text, offset - 1) > Character.MAX_VALUE) {
            throw new NinekeyException(name + " " + offset + " is inside a surrogate pair");
        }
        if (bytes.length == text.length()) return offset; // ASCII
        return encode("text", text.subSequence(0, offset)).length;
    }

    static byte[] encode(String name, CharSequence text) {
        String string = requireNonNull(name, text).toString();
        int nulOffset = string.indexOf(0);
        if (nulOffset >= 0) throw new NinekeyException(name + " has U+0000 at offset " + nulOffset);
        byte[] bytes = string.getBytes(StandardCharsets.UTF_8);
        // That writes '?', which ends a sentence, for an unpaired surrogate.
        if (Outputs.decode(bytes).equals(string)) return bytes;
        return UNPAIRED_SURROGATE.matcher(string).replaceAll("\uFFFD").getBytes(
                StandardCharsets.UTF_8);
    }

    static byte[][] encodeAll(String name, String[] texts) {
        byte[][] encoded = new byte[requireNonNull(name, texts).length][];
        for (int index = 0; index < encoded.length; ++index) {
            encoded[index] = encode(name + "[" + index + "]", texts[index]);
        }
        return encoded;
    }
}
