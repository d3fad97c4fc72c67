import static org.junit.jupiter.api.Assertions.*;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import ninekey.*;
import org.junit.jupiter.api.Test;

/** Misuse that would crash the C library. The tests call every public method by reflection. */
final class HandleTest extends Fixture {
    private static final Map<Class<?>, Object> VALID_ARGUMENTS =
            Map.of(char.class, '2', int.class, 0, long.class, 0L, String.class, "2",
                    CharSequence.class, "2", byte[].class, new byte[0], List.class, List.of(),
                    Contact.class, new Contact(), Pack[].class, new Pack[] {ENGLISH});

    private List<Handle> createHandles() {
        return List.of(
                Pack.open(getPackFile("en")), new User(ENGLISH), new Session(user), new Contacts());
    }

    private static List<Method> getMethods(Handle handle) {
        return Arrays.stream(handle.getClass().getMethods())
                .filter(method -> method.getDeclaringClass() != Object.class)
                .filter(method -> !Modifier.isStatic(method.getModifiers()))
                .toList();
    }

    private static Object[] createArguments(Method method) {
        return Arrays.stream(method.getParameterTypes())
                .map(type -> type.isEnum() ? type.getEnumConstants()[0] : VALID_ARGUMENTS.get(type))
                .toArray();
    }

    private static Throwable captureFailure(Handle handle, Method method, Object[] arguments) {
        return assertThrows(InvocationTargetException.class,
                () -> method.invoke(handle, arguments), method.toString())
                .getCause();
    }

    @Test
    void everyMethodThrowsAfterClose() {
        for (Handle handle : createHandles()) {
            handle.close();
            String expected = "this " + handle.getClass().getSimpleName() + " is closed";
            handle.close();
            for (Method method : getMethods(handle)) {
                if (method.getName().equals("close")) continue;
                Throwable failure = captureFailure(handle, method, createArguments(method));
                assertInstanceOf(IllegalStateException.class, failure, method.toString());
                assertEquals(expected, failure.getMessage());
            }
        }
    }

    @Test
    void everyMethodRejectsNull() {
        for (Handle handle : createHandles()) {
            for (Method method : getMethods(handle)) {
                for (int index = 0; index < method.getParameterCount(); ++index) {
                    if (method.getParameterTypes()[index].isPrimitive()) continue;
                    Object[] arguments = createArguments(method);
                    arguments[index] = null;
                    String message = captureFailure(handle, method, arguments).getMessage();
                    assertTrue(message.matches("\\w+ is null"), method + ": " + message);
                }
            }
            handle.close();
        }
        assertThrows(NullPointerException.class, () -> new User(ENGLISH, null));
        assertThrows(NullPointerException.class, () -> new Contact().setNames("John", null));
    }

    @Test
    void constructorsRejectAClosedHandle() {
        Pack pack = Pack.open(getPackFile("en"));
        User owner = new User(pack);
        pack.close();
        owner.close();
        assertThrows(IllegalStateException.class, () -> new User(ENGLISH, pack));
        assertThrows(IllegalStateException.class, () -> new Session(owner));
    }

    @Test
    void anotherThreadMaySaveAndClose() {
        for (int round = 0; round < 20; ++round) {
            Session shared = new Session(user);
            CountDownLatch wordCount = new CountDownLatch(3);
            var typing = CompletableFuture.runAsync(
                    () -> assertThrows(IllegalStateException.class, () -> {
                        for (;; wordCount.countDown()) pressKeys(shared, "46630");
                    }));
            while (wordCount.getCount() > 0 && !typing.isDone()) user.load(user.save());
            shared.close();
            typing.join();
        }
    }
}
