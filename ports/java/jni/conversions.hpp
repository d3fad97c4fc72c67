// Converts values between C++ and Java, and derives JNI signatures from C++ types. Strings cross as
// UTF-8 in byte arrays, because JNI's own strings are in modified UTF-8. Thread-safe.
#pragma once

#include <jni.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <new>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

namespace ninekey::jni {

/// Unwinds to the native method's entry point when a Java exception is pending.
struct PendingException {};

/// Returns `result`, of a JNI function that may have raised an exception.
template <class T>
T check_exception(JNIEnv* env, T result) {
    if (env->ExceptionCheck() == JNI_TRUE) throw PendingException();
    return result;
}

/// A specialization has the JNI `Type`, `get_descriptor`, and one or both of `from_java` and
/// `to_java`. `from_java` may return a temporary that converts to `T`. `to_java` returns a new
/// local reference if `Type` is an object.
template <class T>
struct Converter;

template <class T, class JavaType, char kDescriptor>
struct PrimitiveConverter {
    using Type = JavaType;
    static std::string get_descriptor() { return {kDescriptor}; }
    static T from_java(JNIEnv* /*env*/, Type value) { return static_cast<T>(value); }
    static Type to_java(JNIEnv* /*env*/, T value) { return static_cast<Type>(value); }
};

/// Java rejects a negative argument for an unsigned parameter.
template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
struct Converter<T> : PrimitiveConverter<T, jint, 'I'> {};
template <>
struct Converter<bool> : PrimitiveConverter<bool, jboolean, 'Z'> {};
template <>
struct Converter<float> : PrimitiveConverter<float, jfloat, 'F'> {};
template <>
struct Converter<double> : PrimitiveConverter<double, jdouble, 'D'> {};
template <>
struct Converter<void> {
    using Type = void;
    static std::string get_descriptor() { return "V"; }
};

/// A key label. One that is not ASCII becomes 0, which no key has.
template <>
struct Converter<char> : PrimitiveConverter<char, jchar, 'C'> {
    static char from_java(JNIEnv* /*env*/, jchar key) {
        return static_cast<char>(key < 0x80 ? key : 0);
    }
};

/// A handle or an address.
template <class T>
struct Converter<T*> {
    using Type = jlong;
    static std::string get_descriptor() { return "J"; }
    static T* from_java(JNIEnv* /*env*/, jlong address) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): Java has no pointer type.
        return reinterpret_cast<T*>(static_cast<std::uintptr_t>(address));
    }
    static jlong to_java(JNIEnv* /*env*/, T* pointer) {
        return static_cast<jlong>(reinterpret_cast<std::uintptr_t>(pointer));
    }
};

template <>
struct Converter<std::string> {
    using Type = jbyteArray;
    static std::string get_descriptor() { return "[B"; }
    static std::string from_java(JNIEnv* env, jbyteArray array) {
        const jsize size = env->GetArrayLength(array);
        std::string bytes(static_cast<std::size_t>(size), '\0');
        env->GetByteArrayRegion(array, 0, size, reinterpret_cast<jbyte*>(bytes.data()));
        return check_exception(env, std::move(bytes));
    }
    static jbyteArray to_java(JNIEnv* env, std::string_view bytes) {
        const auto size = static_cast<jsize>(bytes.size());
        jbyteArray array = check_exception(env, env->NewByteArray(size));
        env->SetByteArrayRegion(array, 0, size, reinterpret_cast<const jbyte*>(bytes.data()));
        return check_exception(env, array);
    }
};

template <>
struct Converter<const char*> : Converter<std::string> {
    struct Argument {
        std::string text;
        operator const char*() const { return text.c_str(); }
    };
    static Argument from_java(JNIEnv* env, jbyteArray array) {
        return {Converter<std::string>::from_java(env, array)};
    }
};

/// An array of objects.
template <class T>
struct Converter<std::vector<T>> {
    using Type = jobjectArray;
    using Element = Converter<T>;
    static std::string get_descriptor() { return "[" + Element::get_descriptor(); }

    static std::vector<T> from_java(JNIEnv* env, jobjectArray array) {
        std::vector<T> values;
        for (jsize index = 0, size = env->GetArrayLength(array); index < size; ++index) {
            jobject element = check_exception(env, env->GetObjectArrayElement(array, index));
            values.push_back(Element::from_java(env, static_cast<Element::Type>(element)));
            env->DeleteLocalRef(element);
        }
        return values;
    }

    static jobjectArray to_java(JNIEnv* env, const std::vector<T>& values) {
        const auto size = static_cast<jsize>(values.size());
        jobjectArray array =
            check_exception(env, env->NewObjectArray(size, get_element_class(env), nullptr));
        for (jsize index = 0; index < size; ++index) {
            // The frame releases the references to the element and its fields.
            check_exception(env, env->PushLocalFrame(16));
            env->SetObjectArrayElement(
                array, index, Element::to_java(env, values[static_cast<std::size_t>(index)]));
            check_exception(env, env->PopLocalFrame(nullptr));
        }
        return array;
    }

private:
    static jclass get_element_class(JNIEnv* env);
};

/// An array of primitives, which are converted as `T` is.
template <class T, class ArrayType, auto kCreate, auto kRead, auto kWrite>
struct PrimitiveArrayConverter {
    using Type = ArrayType;
    using Element = Converter<T>;
    static std::string get_descriptor() { return "[" + Element::get_descriptor(); }

    static std::vector<T> from_java(JNIEnv* env, Type array) {
        const jsize size = env->GetArrayLength(array);
        std::vector<typename Element::Type> elements(static_cast<std::size_t>(size));
        (env->*kRead)(array, 0, size, elements.data());
        std::vector<T> values;
        values.reserve(elements.size());
        for (const auto element : elements) values.push_back(Element::from_java(env, element));
        return check_exception(env, std::move(values));
    }

    static Type to_java(JNIEnv* env, const std::vector<T>& values) {
        std::vector<typename Element::Type> elements;
        elements.reserve(values.size());
        for (const T value : values) elements.push_back(Element::to_java(env, value));
        const auto size = static_cast<jsize>(values.size());
        Type array = check_exception(env, (env->*kCreate)(size));
        (env->*kWrite)(array, 0, size, elements.data());
        return check_exception(env, array);
    }
};

template <class T>
    requires std::is_same_v<typename Converter<T>::Type, jint>
struct Converter<std::vector<T>>
    : PrimitiveArrayConverter<T, jintArray, &JNIEnv::NewIntArray, &JNIEnv::GetIntArrayRegion,
                              &JNIEnv::SetIntArrayRegion> {};
template <class T>
    requires std::is_same_v<typename Converter<T>::Type, jlong>
struct Converter<std::vector<T>>
    : PrimitiveArrayConverter<T, jlongArray, &JNIEnv::NewLongArray, &JNIEnv::GetLongArrayRegion,
                              &JNIEnv::SetLongArrayRegion> {};

/// The start of a direct ByteBuffer, or null for another buffer.
struct BufferAddress {
    void* pointer;
};

template <>
struct Converter<BufferAddress> {
    using Type = jobject;
    static std::string get_descriptor() { return "Ljava/nio/ByteBuffer;"; }
    static BufferAddress from_java(JNIEnv* env, jobject buffer) {
        return {env->GetDirectBufferAddress(buffer)};
    }
};

template <class Return, class... Parameters>
std::string get_method_descriptor() {
    return "(" + (std::string() + ... + Converter<Parameters>::get_descriptor()) + ")" +
           Converter<Return>::get_descriptor();
}

/// Returns a global reference to the class of `T`, which is never released.
template <class T>
jclass get_class(JNIEnv* env) {
    static const auto global_class = [env] {
        std::string name = Converter<T>::get_descriptor();
        if (name.front() == 'L') name = name.substr(1, name.size() - 2);
        jobject reference = env->NewGlobalRef(check_exception(env, env->FindClass(name.c_str())));
        if (reference == nullptr) throw std::bad_alloc();
        return static_cast<jclass>(reference);
    }();
    return global_class;
}

template <class T>
jclass Converter<std::vector<T>>::get_element_class(JNIEnv* env) {
    return get_class<T>(env);
}

template <std::size_t kSize>
struct ClassName {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): the type of a string literal.
    constexpr ClassName(const char (&name)[kSize]) { std::copy_n(name, kSize, text.begin()); }
    std::array<char, kSize> text{};
};

/// The constructor arguments of an object of the class `kName` in the package `ninekey`.
template <ClassName kName, class... Fields>
struct Object : std::tuple<Fields...> {
    using std::tuple<Fields...>::tuple;
};

template <ClassName kName, class... Fields>
struct Converter<Object<kName, Fields...>> {
    using Type = jobject;
    static std::string get_descriptor() {
        return std::string("Lninekey/") + kName.text.data() + ";";
    }

    static jobject to_java(JNIEnv* env, const std::tuple<Fields...>& fields) {
        jclass type = get_class<Object<kName, Fields...>>(env);
        static const auto constructor = check_exception(
            env,
            env->GetMethodID(type, "<init>", get_method_descriptor<void, Fields...>().c_str()));
        const auto construct = [&](const Fields&... values) {
            return env->NewObject(type, constructor, Converter<Fields>::to_java(env, values)...);
        };
        return check_exception(env, std::apply(construct, fields));
    }
};

}  // namespace ninekey::jni
