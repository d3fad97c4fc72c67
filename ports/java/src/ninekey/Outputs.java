package ninekey;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Decodes what Native returns. */
final class Outputs {
    private Outputs() {}

    static String decode(byte[] utf8) {
        return new String(utf8, StandardCharsets.UTF_8);
    }

    static List<String> decodeAll(byte[][] encoded) {
        String[] texts = new String[encoded.length];
        for (int index = 0; index < texts.length; ++index) texts[index] = decode(encoded[index]);
        return toList(texts);
    }

    static <T> List<T> toList(T[] elements) {
        return Collections.unmodifiableList(Arrays.asList(elements));
    }
}
