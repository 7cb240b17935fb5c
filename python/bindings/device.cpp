#include "hannan/device.h"

#include "solving.h"

namespace hannan::python {
namespace {

using Tensor = nb::ndarray<nb::ro, nb::ndim<2>>;

EntryType type_of(const Tensor& tensor) {
  using Code = nb::dlpack::dtype_code;
  using enum EntryType;
  struct Known {
    Code code;
    std::uint8_t bits;
    EntryType type;
  };
  constexpr Known known[] = {
      {Code::Float, 64, float64},  {Code::Float, 32, float32}, {Code::Float, 16, float16},
      {Code::Int, 64, int64},      {Code::Int, 32, int32},     {Code::Int, 16, int16},
      {Code::UInt, 64, uint64},    {Code::UInt, 32, uint32},   {Code::UInt, 16, uint16},
      {Code::Int, 8, int8},        {Code::UInt, 8, uint8},     {Code::Bool, 8, uint8},
      {Code::Bfloat, 16, bfloat16}};
  for (const auto [code, bits, type] : known) {
    if (tensor.dtype() == nb::dlpack::dtype{static_cast<std::uint8_t>(code), bits, 1}) return type;
  }
  throw nb::type_error(
      "payoffs on a GPU must be booleans, integers, or real floats of 16 bits or more");
}

DeviceView device_view_of(const Tensor& tensor) {
  return {tensor.data(),
          type_of(tensor),
          tensor.shape(0),
          tensor.shape(1),
          {{tensor.stride(0), tensor.stride(1)}}};
}

void bind_device(nb::module_& module) {
  module.attr("built_with_cuda") = built_with_cuda();
  module.def("solve_on_device", [](nb::handle capsule, const nb::tuple& options) {
    const auto tensor = nb::cast<Tensor>(capsule);
    return solve_game(device_view_of(tensor), options);
  });
  module.def("verify_on_device", [](nb::handle capsule, nb::handle solution) {
    const auto tensor = nb::cast<Tensor>(capsule);
    return verify_game(device_view_of(tensor), solution);
  });
}

const Registration device_registration(bind_device);

}  // namespace
}  // namespace hannan::python
