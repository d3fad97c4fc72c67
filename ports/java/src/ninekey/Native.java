package ninekey;

import java.nio.ByteBuffer;

/**
 * The functions of ninekey.h, from jni/natives.cpp. They trust their arguments: addresses are live,
 * arrays are not null, and unsigned values are not negative. Strings are UTF-8.
 */
final class Native {
    static {
        System.loadLibrary("ninekey_jni");
    }

    private Native() {}

    static native byte[] getVersion();
    /** Returns 0 unless the buffer is direct. */
    static native long getBufferAddress(ByteBuffer buffer);

    static native long packOpen(long bytes, int size);
    static native long packOpenFile(byte[] path);
    static native void packFree(long pack);
    static native byte[] packGetLanguage(long pack);
    static native byte[] packGetCredits(long pack);
    static native Key[] packListKeys(long pack);
    static native int packGetInputMethod(long pack);
    static native byte[] packGetComposeLetters(long pack, char key);

    static native long userNew(long[] packs, int words, int history);
    static native void userFree(long user);
    static native void userSetPacks(long user, long[] packs);
    static native void userAdd(long user, byte[] word);
    static native void userAddShortcut(long user, byte[] text, byte[] shortcut);
    static native void userForget(long user, byte[] word);
    static native void userBlock(long user, byte[] word);
    static native void userUnblock(long user, byte[] word);
    static native void userClear(long user);
    static native void userSetContactNames(long user, byte[] names);
    static native Word[] userListWords(long user);
    static native byte[] userFindWords(long user, byte[] keys, int order);
    static native byte[] userSave(long user);
    static native void userLoad(long user, byte[] bytes);
    static native byte[] userExport(long user);
    static native void userImport(long user, byte[] text);

    static native long sessionNew(long user, boolean sentence, boolean isPrivate, int textBytes,
            int capitals, boolean classic);
    static native void sessionFree(long session);
    static native Result sessionPress(long session, char key);
    static native Result sessionHold(long session, char key);
    static native Result sessionTimeOut(long session);
    static native Result sessionSelect(long session, int index);
    static native Result sessionPick(long session, int index);
    static native Result sessionPickWithSpace(long session, int index);
    static native Result sessionPickSyllable(long session, int index);
    static native Result sessionInsert(long session, byte[] text);
    static native Result sessionPaste(long session, byte[] text);
    static native Result sessionErase(long session, int codePointCount);
    static native Result sessionUnlearn(long session, byte[] text);
    static native Result sessionExtend(long session, byte[] textBefore);
    static native Result sessionCancel(long session);
    static native Result sessionReset(long session, byte[] textBefore);
    static native Result sessionSetMode(long session, int mode);
    static native Result sessionSetField(long session, int field);
    static native Result sessionMoveCursor(long session, byte[] text, int oldOffset, int newOffset);
    static native int sessionFindCursorOffset(long session, byte[] text, int offset, int step);
    static native int sessionFindSideCandidate(long session, char key);
    static native byte[] sessionListCandidates(long session, int offset, int limit);
    static native Reading sessionGetReading(long session);

    static native long contactsNew();
    static native void contactsFree(long contacts);
    static native void contactsSetMatching(long contacts, int matching);
    static native void contactsPut(long contacts, int id, byte[][] names, byte[][] numbers,
            boolean isFavourite, int callScore, int weight);
    static native void contactsRemove(long contacts, int id);
    static native void contactsRecordCall(long contacts, int id, double unixSeconds);
    static native int contactsGetCallScore(long contacts, int id);
    static native Match[] contactsFind(long contacts, byte[] digits, int offset, int limit);
}
