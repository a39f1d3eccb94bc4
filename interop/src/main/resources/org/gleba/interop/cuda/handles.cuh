// Texture and surface objects are both unsigned long long. These stand for them, so that a signature tells them apart.
template <int Kind> struct __gleba_handle {
    unsigned long long bits;
    __gleba_handle() = default;
    __device__ constexpr __gleba_handle(unsigned long long value) : bits(value) {}
    __device__ constexpr operator unsigned long long() const { return bits; }
};
