// Arithmetic and conversions for inline SPIR-V types, chosen by the type of their components.
#pragma once

namespace vk {
namespace detail {

template <uint opcode, typename Result, typename A>
[[vk::ext_instruction(opcode)]] Result unary(A a);
template <uint opcode, typename A, typename B>
[[vk::ext_instruction(opcode)]] A binary(A a, B b);

template <typename T> struct Number {
    static const bool isFloat = T(0.5) != T(0);
    static const bool isUnsigned = !isFloat && T(-1) > T(0);
};

}

namespace util {

template <typename Component> struct ArithmeticSelector {
    // Each instruction for floats follows that for integers.
    static const uint floats = detail::Number<Component>::isFloat;
    static const uint division = floats ? /* OpFDiv */ 136
        : detail::Number<Component>::isUnsigned ? /* OpUDiv */ 134 : /* OpSDiv */ 135;

    template <typename T> static T Negate(T a) { return detail::unary</* OpSNegate */ 126 + floats, T>(a); }
    template <typename T> static T Add(T a, T b) { return detail::binary</* OpIAdd */ 128 + floats>(a, b); }
    template <typename T> static T Sub(T a, T b) { return detail::binary</* OpISub */ 130 + floats>(a, b); }
    template <typename T> static T Mul(T a, T b) { return detail::binary</* OpIMul */ 132 + floats>(a, b); }
    template <typename T> static T Div(T a, T b) { return detail::binary<division>(a, b); }
};

// No one instruction fills a wider signed type with zeroes: convert to its unsigned twin first.
template <typename From, typename To> struct ConversionSelector {
    using Old = detail::Number<From>;
    using New = detail::Number<To>;
    static const bool isAsWide = sizeof(From) == sizeof(To);
    static const uint opcode =
        Old::isFloat && New::isFloat ? (isAsWide ? /* OpCopyObject */ 83 : /* OpFConvert */ 115)
        : Old::isFloat ? (New::isUnsigned ? /* OpConvertFToU */ 109 : /* OpConvertFToS */ 110)
        : New::isFloat ? (Old::isUnsigned ? /* OpConvertUToF */ 112 : /* OpConvertSToF */ 111)
        : isAsWide ? (Old::isUnsigned == New::isUnsigned ? /* OpCopyObject */ 83 : /* OpBitcast */ 124)
        : Old::isUnsigned && New::isUnsigned ? /* OpUConvert */ 113 : /* OpSConvert */ 114;

    template <typename Result, typename A> static Result Convert(A a) {
        return detail::unary<opcode, Result>(a);
    }
};

}
}
