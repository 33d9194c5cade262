// A user's CPU code, good and bad. The first argument is x, and the second its length.

#include <chrono>
#include <cstdlib>
#include <span>
#include <thread>

namespace {

std::span<float> first_buffer(void* const* args) {
  return {static_cast<float*>(args[0]), *static_cast<const unsigned*>(args[1])};
}

}  // namespace

extern "C" {

void twice(void* const* args) {
  for (float& value : first_buffer(args)) value *= 2;
}

void thrice(void* const* args) {
  for (float& value : first_buffer(args)) value *= 3;
}

void twice_slowly(void* const* args) {
  twice(args);
  std::this_thread::sleep_for(std::chrono::milliseconds(2));
}

void twice_and_spoil_the_third(void* const* args) {
  twice(args);
  *static_cast<float*>(args[2]) += 1;
}

void twice_counting_down(void* const* args) {
  for (unsigned& left = *static_cast<unsigned*>(args[1]); left > 0; --left)
    first_buffer(args).back() *= 2;
}

void crash(void* const* /*args*/) { std::abort(); }
}
