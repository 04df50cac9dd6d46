#include <cstddef>
#include <numbers>

#include "model/kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "model/kernels/gru.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "model/kernels/columns-inl.h"

HWY_BEFORE_NAMESPACE();
namespace drbc::kernels::HWY_NAMESPACE {
namespace {

/// The sigmoid of `steepness * x`, to within 1e-6. With Highway's `FastExp`, a GRU's gates take
/// half as long again.
HWY_INLINE Vector sigmoid(Vector x, float steepness = 1) {
  // Past this the result is 0 or 1 anyway, and the exponential stays a normal number.
  x = hn::Clamp(x, hn::Set(kTag, -30), hn::Set(kTag, 30));
  // exp(-steepness x) = 2^(whole + fraction). Adding `shift` rounds the exponent, and leaves it in
  // the lowest bits with a float's bias of 127.
  const Vector to_exponent = hn::Set(kTag, -steepness * std::numbers::log2e_v<float>);
  const Vector shift = hn::Set(kTag, 0x1.8p23F + 127);
  const Vector shifted = hn::MulAdd(x, to_exponent, shift);
  const Vector fraction = hn::MulSub(x, to_exponent, hn::Sub(shifted, shift));
  const hn::RebindToUnsigned<decltype(kTag)> bits;
  const Vector whole_power = hn::BitCast(kTag, hn::ShiftLeft<23>(hn::BitCast(bits, shifted)));
  // The minimax polynomial for 2^fraction on [-1/2, 1/2].
  Vector power = hn::Set(kTag, 0.00957010366F);
  for (const float coefficient : {0.0559178723F, 0.240247449F, 0.693121813F, 0.999999261F}) {
    power = hn::MulAdd(power, fraction, hn::Set(kTag, coefficient));
  }
  const Vector one = hn::Set(kTag, 1);
  return hn::Div(one, hn::MulAdd(power, whole_power, one));
}

void gru(const GruInputs& inputs, float* output) {
  const std::size_t width = inputs.state.width;
  // The candidate waits for the reset gate. In two passes, no long chain holds the processor up.
  for (std::size_t row = 0; row < inputs.state.count; ++row) {
    float* const gates = inputs.from_message + 3 * row * width;
    const float* const from_state = inputs.from_state + 3 * row * width;
    for_each_vector(0, 2 * width, [&](auto columns) HWY_ATTR {
      columns.store(sigmoid(hn::Add(columns.load(gates), columns.load(from_state))), gates);
    });
  }
  for (std::size_t row = 0; row < inputs.state.count; ++row) {
    float* const gates = inputs.from_message + 3 * row * width;
    const float* const from_state = inputs.from_state + 3 * row * width;
    const float* const state = inputs.state.data + row * width;
    for_each_vector(0, width, [&](auto columns) HWY_ATTR {
      const Vector sum = hn::MulAdd(columns.load(gates), columns.load(from_state + 2 * width),
                                    columns.load(gates + 2 * width));
      // tanh(x) = 2 sigmoid(2x) - 1
      const Vector candidate = hn::MulSub(hn::Set(kTag, 2), sigmoid(sum, 2), hn::Set(kTag, 1));
      const Vector update = columns.load(gates + width);
      columns.store(candidate, gates + 2 * width);
      columns.store(hn::MulAdd(update, hn::Sub(columns.load(state), candidate), candidate),
                    output + row * width);
    });
  }
}

void gru_backward(const GruInputs& inputs, const float* output_gradient,
                  const GruGradients& gradients) {
  const std::size_t width = inputs.state.width;
  const Vector one = hn::Set(kTag, 1);
  for (std::size_t row = 0; row < inputs.state.count; ++row) {
    const float* const gates = inputs.from_message + 3 * row * width;
    const float* const from_state = inputs.from_state + 3 * row * width;
    const float* const state = inputs.state.data + row * width;
    float* const to_message = gradients.from_message + 3 * row * width;
    float* const to_state = gradients.from_state + 3 * row * width;
    for_each_vector(0, width, [&](auto columns) HWY_ATTR {
      const Vector reset = columns.load(gates);
      const Vector update = columns.load(gates + width);
      const Vector candidate = columns.load(gates + 2 * width);
      const Vector incoming = columns.load(output_gradient + row * width);
      const Vector kept = hn::Mul(incoming, update);
      const Vector to_candidate =
          hn::Mul(hn::Sub(incoming, kept), hn::NegMulAdd(candidate, candidate, one));
      const Vector passed = hn::Mul(to_candidate, reset);
      const Vector to_reset =
          hn::Mul(hn::Mul(passed, columns.load(from_state + 2 * width)), hn::Sub(one, reset));
      const Vector to_update =
          hn::Mul(hn::Mul(kept, hn::Sub(columns.load(state), candidate)), hn::Sub(one, update));
      for (float* const target : {to_message, to_state}) {
        columns.store(to_reset, target);
        columns.store(to_update, target + width);
      }
      columns.store(to_candidate, to_message + 2 * width);
      columns.store(passed, to_state + 2 * width);
      columns.store(kept, gradients.state + row * width);
    });
  }
}

}  // namespace
}  // namespace drbc::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace drbc::kernels {

void gru(const GruInputs& inputs, float* output) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(gru)(inputs, output);
}

void gru_backward(const GruInputs& inputs, const float* output_gradient,
                  const GruGradients& gradients) {
  HWY_EXPORT_AND_DYNAMIC_DISPATCH_T(gru_backward)(inputs, output_gradient, gradients);
}

}  // namespace drbc::kernels
#endif
