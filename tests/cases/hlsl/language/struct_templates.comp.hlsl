//@ expect 1.0: 0 1
#include "../check.hlsli"

template <typename T, uint N = 2> struct Stack {
    T items[N];
    uint size;
    static const uint capacity = N;
    using Item = T;
    void push(T item) { items[size++] = item; }
    T pop();
    template <typename U> U topAs() { return U(items[size - 1]); }
};
template <typename T, uint N> T Stack<T, N>::pop() { return items[--size]; }

template <typename A, typename B> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };
template <typename A, typename B> static const bool same = false;
template <typename A> static const bool same<A, A> = true;

template <typename T> struct Traits { typedef T Scalar; enum { Size = 1 }; };
template <typename T, int N> struct Traits<vector<T, N> > { typedef T Scalar; enum { Size = N }; };
template <> struct Traits<bool> { enum { Size = 0 }; };

template <bool B, typename T = void> struct EnableIf {};
template <typename T> struct EnableIf<true, T> { using Type = T; };
template <typename T> typename EnableIf<Same<T, int>::value, int>::Type pick(T x) { return 1; }
template <typename T> typename EnableIf<!Same<T, int>::value, int>::Type pick(T x) { return 2; }

template <uint N> struct Fibonacci { static const uint value = Fibonacci<N - 1>::value + Fibonacci<N - 2>::value; };
template <> struct Fibonacci<1> { static const uint value = 1; };
template <> struct Fibonacci<0> { static const uint value = 0; };

template <typename T> using Pair = Stack<T, 2>;
template <typename Base> struct Doubling : Base { int doubled() { return 2 * this.get(); } };
struct Seven { int get() { return 7; } };
template <typename S> typename S::Item drain(inout S stack) { return stack.template topAs<int>() + stack.pop(); }
[numthreads(1, 1, 1)]
void main() {
    Stack<float, 3> stack = (Stack<float, 3>)0;
    stack.push(LATE(1.5));
    stack.push(2.5);
    CHECK(stack.topAs<int>(), 2);
    CHECK(stack.pop(), 2.5);
    CHECK(drain(stack), 2.5);
    CHECK(uint2(stack.size, stack.capacity), uint2(0, 3));
    Stack<Stack<int>> nested = (Stack<Pair<int> >)0;
    nested.items[LATE(1)].push(9);
    CHECK(nested.items[1].pop(), 9);
    CHECK(bool2(Same<int, int>::value, Same<int, uint>::value), bool2(true, false));
    CHECK(bool2(same<float, float>, same<int, float>), bool2(true, false));
    CHECK(int3(Traits<uint3>::Size, Traits<float>::Size, Traits<bool>::Size), int3(3, 1, 0));
    Traits<uint3>::Scalar wrapped = LATE(-1);
    CHECK(wrapped > 0, true);
    CHECK(int2(pick(1), pick(1.0f)), int2(1, 2));
    CHECK(Fibonacci<20>::value, 6765);
    Doubling<Seven> doubling;
    CHECK(doubling.doubled(), 14);
    DONE;
}
