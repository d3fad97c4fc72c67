import static org.junit.jupiter.api.Assertions.*;

import java.io.File;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import ninekey.*;
import ninekey.NinekeyException.Status;
import org.junit.jupiter.api.Test;

final class PackTest extends Fixture {
    private static final Path PATH = getPackFile("en").toPath();

    private static void assertTypesHello(Pack pack) {
        try (pack; User user = new User(pack); Session session = new Session(user)) {
            assertEquals("Hello", pressKeys(session, "43556").preedit);
        }
    }

    private static ByteBuffer copyToDirectBuffer(int offset) throws IOException {
        byte[] bytes = Files.readAllBytes(PATH);
        return ByteBuffer.allocateDirect(offset + bytes.length).put(offset, bytes).position(offset);
    }

    @Test
    void describesItsLanguage() {
        assertEquals("en", ENGLISH.getLanguage());
        assertTrue(ENGLISH.getCredits().contains("CC BY"));
        Key key = ENGLISH.getKeys().get(5);
        assertEquals(List.of('6', 2f, 3f), List.of(key.label, key.row, key.column));
        assertTrue(key.letters.startsWith("mno"));
        assertEquals(InputMethod.NONE, ENGLISH.getInputMethod());
        try (Pack japanese = Pack.open(getPackFile("ja"))) {
            assertEquals(InputMethod.KANA, japanese.getInputMethod());
            assertTrue(japanese.getComposeLetters('2').startsWith("かきくけこ"));
        }
    }

    @Test
    void opensMappedAndHeapBuffers() throws IOException {
        try (FileChannel channel = FileChannel.open(PATH)) {
            assertTypesHello(
                    Pack.open(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size())));
        }
        assertTypesHello(Pack.open(ByteBuffer.wrap(Files.readAllBytes(PATH)).asReadOnlyBuffer()));
    }

    @Test
    void copiesAMisalignedBuffer() throws IOException {
        for (int offset : new int[] {1, 4}) {
            ByteBuffer buffer = copyToDirectBuffer(offset);
            Pack pack = Pack.open(buffer);
            assertEquals(offset, buffer.position());
            buffer.put(new byte[buffer.remaining()]);
            assertTypesHello(pack);
        }
    }

    @Test
    void keepsAnAlignedBufferReachableFromItsSession() throws IOException {
        ByteBuffer buffer = copyToDirectBuffer(8);
        WeakReference<ByteBuffer> reference = new WeakReference<>(buffer);
        Session survivor = createOrphanedSession(buffer);
        buffer = null;
        System.gc();
        assertNotNull(reference.get());
        assertEquals("Hello", pressKeys(survivor, "43556").preedit);
        survivor.close();
        survivor = null;
        System.gc();
        assertNull(reference.get());
    }

    @Test
    void keepsOnlyTheCurrentPacksReachable() throws IOException {
        ByteBuffer buffer = copyToDirectBuffer(0);
        WeakReference<ByteBuffer> reference = new WeakReference<>(buffer);
        setOrphanedPack(buffer);
        buffer = null;
        System.gc();
        assertNotNull(reference.get());
        user.setPacks(ENGLISH);
        System.gc();
        assertNull(reference.get());
        assertEquals("Hello", pressKeys(session, "43556").preedit);
    }

    private void setOrphanedPack(ByteBuffer buffer) {
        try (Pack pack = Pack.open(buffer)) {
            user.setPacks(ENGLISH, pack);
        }
    }

    private static Session createOrphanedSession(ByteBuffer buffer) {
        try (Pack pack = Pack.open(buffer); User owner = new User(pack)) {
            return new Session(owner);
        }
    }

    @Test
    void reportsWhyAPackIsInvalid() throws IOException {
        assertFailure(
                Status.CANNOT_READ, "missing.pack", () -> Pack.open(new File("missing.pack")));
        assertFailure(
                Status.NOT_A_PACK, "size is 0", () -> Pack.open(ByteBuffer.allocateDirect(0)));
        ByteBuffer buffer = copyToDirectBuffer(0);
        assertFailure(Status.CUT_PACK, "size is 100000", () -> Pack.open(buffer.slice(0, 100000)));
        buffer.put(100000, (byte) ~buffer.get(100000));
        assertFailure(Status.DAMAGED_PACK, "size is", () -> Pack.open(buffer));
    }
}
