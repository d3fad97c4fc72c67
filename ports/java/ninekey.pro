# For ProGuard and R8: libninekey_jni.so finds these classes and members by name.
-keep class ninekey.** { <init>(...); native <methods>; }
