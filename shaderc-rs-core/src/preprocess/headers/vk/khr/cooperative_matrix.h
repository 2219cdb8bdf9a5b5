// The matrices of SPV_KHR_cooperative_matrix, whose components are spread over the invocations of
// a scope. Layouts and strides mean what they mean there.
#pragma once

#if __SPIRV_MINOR_VERSION__ < 6
#error "cooperative matrices need SPIR-V 1.6, and so the target vulkan1.3"
#endif

#include <vk/opcode_selector.h>
#include <vk/spirv.h>

namespace vk {
namespace detail {

template <typename T> using LocalPointer = Pointer</* Function */ 7, T>;

template <typename T, typename Matrix> [[vk::ext_instruction(/* OpAccessChain */ 65)]]
LocalPointer<T> component([[vk::ext_reference]] Matrix whole, uint index);
template <typename T> [[vk::ext_instruction(/* OpLoad */ 61)]]
T read(LocalPointer<T> place);
template <typename T> [[vk::ext_instruction(/* OpStore */ 62)]]
void write(LocalPointer<T> place, T value);

template <typename Matrix> [[vk::ext_instruction(/* OpCooperativeMatrixLengthKHR */ 4460)]]
uint lengthOfType(Matrix any);
template <typename A, typename B, typename C> [[vk::ext_instruction(/* OpCooperativeMatrixMulAddKHR */ 4459)]]
C multiplyAdd(A a, B b, C c, [[vk::ext_literal]] uint operands);

#define __MATRIX_LOAD template <typename Matrix, typename T> [[vk::ext_instruction(4457)]] Matrix
__MATRIX_LOAD load([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint access);
__MATRIX_LOAD load([[vk::ext_reference]] T first, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
__MATRIX_LOAD loadShared(T pointer, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
#undef __MATRIX_LOAD

#define __MATRIX_STORE template <typename Matrix, typename T> [[vk::ext_instruction(4458)]] void
__MATRIX_STORE store([[vk::ext_reference]] T first, Matrix whole, uint layout, uint stride, [[vk::ext_literal]] uint access);
__MATRIX_STORE store([[vk::ext_reference]] T first, Matrix whole, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
__MATRIX_STORE storeShared(T pointer, Matrix whole, uint layout, uint stride, [[vk::ext_literal]] uint access, uint scope);
#undef __MATRIX_STORE

static const uint visible = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerVisibleMask;
static const uint available = MemoryAccessNonPrivatePointerMask | MemoryAccessMakePointerAvailableMask;

// The type by way of which one number becomes another and keeps its value.
template <typename From, typename To> struct Stopover { using type = To; };
template <> struct Stopover<uint, int64_t> { using type = uint64_t; };
#if __HLSL_ENABLE_16_BIT
template <> struct Stopover<uint16_t, int> { using type = uint; };
template <> struct Stopover<uint16_t, int64_t> { using type = uint64_t; };
#endif

}

namespace khr {

template <typename Component, Scope scope, uint rows, uint columns, CooperativeMatrixUse use>
struct CooperativeMatrix {
    template <typename T> using Of = vk::SpirvOpaqueType</* OpTypeCooperativeMatrixKHR */ 4456, T,
        vk::integral_constant<uint, scope>, vk::integral_constant<uint, rows>,
        vk::integral_constant<uint, columns>, vk::integral_constant<uint, use> >;
    using SpirvMatrixType = Of<Component>;
    using Arithmetic = util::ArithmeticSelector<Component>;

    static const bool hasSignedIntegerComponentType =
        !detail::Number<Component>::isFloat && !detail::Number<Component>::isUnsigned;

    [[vk::ext_capability(/* VulkanMemoryModel */ 5345)]] SpirvMatrixType _matrix;

    static CooperativeMatrix wrap(SpirvMatrixType bare) {
        CooperativeMatrix result;
        result._matrix = bare;
        return result;
    }

    // All invocations must pass the same value.
    static CooperativeMatrix Splat(Component value) {
        return wrap(detail::unary</* OpCompositeConstruct */ 80, SpirvMatrixType>(value));
    }

    // The components that this invocation holds.
    static uint GetLength() {
        SpirvMatrixType any;
        return detail::lengthOfType(any);
    }
    Component Get(uint index) {
        SpirvMatrixType own = _matrix;
        return detail::read<Component>(detail::component<Component>(own, index));
    }
    void Set(Component value, uint index) {
        SpirvMatrixType own = _matrix;
        detail::write<Component>(detail::component<Component>(own, index), value);
        _matrix = own;
    }

    // These act on each component.
    CooperativeMatrix negate() { return wrap(Arithmetic::Negate(_matrix)); }
    CooperativeMatrix operator+(CooperativeMatrix other) { return wrap(Arithmetic::Add(_matrix, other._matrix)); }
    CooperativeMatrix operator-(CooperativeMatrix other) { return wrap(Arithmetic::Sub(_matrix, other._matrix)); }
    CooperativeMatrix operator*(CooperativeMatrix other) { return wrap(Arithmetic::Mul(_matrix, other._matrix)); }
    CooperativeMatrix operator/(CooperativeMatrix other) { return wrap(Arithmetic::Div(_matrix, other._matrix)); }
    CooperativeMatrix operator*(Component factor) {
        return wrap(detail::binary</* OpMatrixTimesScalar */ 143>(_matrix, factor));
    }
    template <typename To> CooperativeMatrix<To, scope, rows, columns, use> cast() {
        using Between = typename detail::Stopover<Component, To>::type;
        Of<Between> between = util::ConversionSelector<Component, Between>::template Convert<Of<Between> >(_matrix);
        return CooperativeMatrix<To, scope, rows, columns, use>::wrap(
            util::ConversionSelector<Between, To>::template Convert<Of<To> >(between));
    }

    // `access` is a sum of `MemoryAccessMask`s, and `Shared` a `WorkgroupSpirvPointer`. Shared memory
    // is coherent within the workgroup, and the `Coherent` forms within the queue family.
    template <uint access, CooperativeMatrixLayout layout, typename T>
    static CooperativeMatrix Load(StructuredBuffer<T> data, uint index, uint stride) {
        return wrap(detail::load<SpirvMatrixType>(data[index], layout, stride, access));
    }
    template <uint access, CooperativeMatrixLayout layout, typename T>
    static CooperativeMatrix Load(RWStructuredBuffer<T> data, uint index, uint stride) {
        return wrap(detail::load<SpirvMatrixType>(data[index], layout, stride, access));
    }
    template <uint access, CooperativeMatrixLayout layout, typename T>
    static CooperativeMatrix CoherentLoad(RWStructuredBuffer<T> data, uint index, uint stride) {
        return wrap(detail::load<SpirvMatrixType>(data[index], layout, stride, access | detail::visible, ScopeQueueFamily));
    }
    template <uint access, CooperativeMatrixLayout layout, typename Shared>
    static CooperativeMatrix Load(Shared data, uint stride) {
        return wrap(detail::loadShared<SpirvMatrixType>(data, layout, stride, access | detail::visible, ScopeWorkgroup));
    }
    template <uint access, CooperativeMatrixLayout layout, typename T>
    void Store(RWStructuredBuffer<T> data, uint index, uint stride) {
        detail::store(data[index], _matrix, layout, stride, access);
    }
    template <uint access, CooperativeMatrixLayout layout, typename T>
    void CoherentStore(RWStructuredBuffer<T> data, uint index, uint stride) {
        detail::store(data[index], _matrix, layout, stride, access | detail::available, ScopeQueueFamily);
    }
    template <uint access, CooperativeMatrixLayout layout, typename Shared>
    void Store(Shared data, uint stride) {
        detail::storeShared(data, _matrix, layout, stride, access | detail::available, ScopeWorkgroup);
    }

    // The same without `access`.
    template <CooperativeMatrixLayout layout, typename Buffer>
    static CooperativeMatrix Load(Buffer data, uint index, uint stride) { return Load<0, layout>(data, index, stride); }
    template <CooperativeMatrixLayout layout, typename Buffer>
    static CooperativeMatrix CoherentLoad(Buffer data, uint index, uint stride) { return CoherentLoad<0, layout>(data, index, stride); }
    template <CooperativeMatrixLayout layout, typename Shared>
    static CooperativeMatrix Load(Shared data, uint stride) { return Load<0, layout>(data, stride); }
    template <CooperativeMatrixLayout layout, typename Buffer>
    void Store(Buffer data, uint index, uint stride) { Store<0, layout>(data, index, stride); }
    template <CooperativeMatrixLayout layout, typename Buffer>
    void CoherentStore(Buffer data, uint index, uint stride) { CoherentStore<0, layout>(data, index, stride); }
    template <CooperativeMatrixLayout layout, typename Shared>
    void Store(Shared data, uint stride) { Store<0, layout>(data, stride); }
};

template <typename Component, Scope scope, uint rows, uint columns>
using CooperativeMatrixA = CooperativeMatrix<Component, scope, rows, columns, CooperativeMatrixUseMatrixAKHR>;
template <typename Component, Scope scope, uint rows, uint columns>
using CooperativeMatrixB = CooperativeMatrix<Component, scope, rows, columns, CooperativeMatrixUseMatrixBKHR>;
template <typename Component, Scope scope, uint rows, uint columns>
using CooperativeMatrixAccumulator = CooperativeMatrix<Component, scope, rows, columns, CooperativeMatrixUseMatrixAccumulatorKHR>;

// `a * b + c`. The four lowest bits of the operands say that the matrices are signed.
#define __MULTIPLY_ADD(name, operands)                                                            \
    template <typename Component, Scope scope, uint rows, uint columns, uint depth>               \
    CooperativeMatrixAccumulator<Component, scope, rows, columns> name(                           \
        CooperativeMatrixA<Component, scope, rows, depth> a,                                      \
        CooperativeMatrixB<Component, scope, depth, columns> b,                                   \
        CooperativeMatrixAccumulator<Component, scope, rows, columns> c) {                        \
        using Result = CooperativeMatrixAccumulator<Component, scope, rows, columns>;             \
        const uint signs = Result::hasSignedIntegerComponentType ? 0xf : 0;                       \
        return Result::wrap(detail::multiplyAdd(a._matrix, b._matrix, c._matrix, signs | operands)); \
    }
__MULTIPLY_ADD(cooperativeMatrixMultiplyAdd, CooperativeMatrixOperandsMaskNone)
__MULTIPLY_ADD(cooperativeMatrixSaturatingMultiplyAdd, CooperativeMatrixOperandsSaturatingAccumulationKHRMask)
#undef __MULTIPLY_ADD

}
}
