// What NVIDIA's own libraries reach on the first CUDA card, at clbench's headline sizes. Each line
// is a name and a figure. scripts/side-by-side builds and runs it.

#include <cublas_v2.h>
#include <thrust/device_vector.h>
#include <thrust/fill.h>
#include <thrust/tabulate.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cub/cub.cuh>

namespace {

constexpr std::size_t kBytes = std::size_t{1} << 30;
constexpr int kFloats = kBytes / sizeof(float);

void require(int status) {
  if (status == 0) return;
  std::fprintf(stderr, "cuda_peers: a CUDA call failed with %d\n", status);
  std::exit(1);
}

/// Prints `count` over the median time of `work` on the card's timer, in 10^9 a second.
template <class Work>
void report(const char* name, double count, Work work) {
  constexpr int kWarmUps = 5;
  std::array<cudaEvent_t, 2> marks{};
  for (auto& mark : marks) require(cudaEventCreate(&mark));
  for (int i = 0; i < kWarmUps; ++i) require(work());
  std::array<float, 21> times_ms{};
  for (float& time_ms : times_ms) {
    require(cudaEventRecord(marks[0]));
    require(work());
    require(cudaEventRecord(marks[1]));
    require(cudaEventSynchronize(marks[1]));
    require(cudaEventElapsedTime(&time_ms, marks[0], marks[1]));
  }
  std::sort(times_ms.begin(), times_ms.end());
  std::printf("%s %.1f\n", name, count / times_ms[times_ms.size() / 2] / 1e6);
}

struct RandomWord {
  __device__ std::uint32_t operator()(std::uint64_t x) const {
    x = (x + 1) * 0x9e3779b97f4a7c15;
    x = (x ^ x >> 29) * 0xbf58476d1ce4e5b9;
    return x >> 32;
  }
};

struct RandomFloat {
  __device__ float operator()(std::uint64_t i) const { return RandomWord()(i) * 0x1p-32F; }
};

}  // namespace

int main() {
  thrust::device_vector<float> floats(kFloats);
  thrust::device_vector<float> outputs(kFloats);
  thrust::device_vector<std::uint32_t> words(kFloats);
  thrust::device_vector<char> workspace(kBytes / 4);
  thrust::tabulate(floats.begin(), floats.end(), RandomFloat());
  thrust::tabulate(words.begin(), words.end(), RandomWord());
  float* const in = floats.data().get();
  float* const out = outputs.data().get();
  std::size_t room = workspace.size();

  report("copy", 2.0 * kBytes, [&] { return cudaMemcpyAsync(out, in, kBytes, cudaMemcpyDefault); });
  report("sum", kBytes,
         [&] { return cub::DeviceReduce::Sum(workspace.data().get(), room, in, out, kFloats); });

  const auto histogram = [&] {
    const auto* const bytes = reinterpret_cast<const std::uint8_t*>(words.data().get());
    return cub::DeviceHistogram::HistogramEven(workspace.data().get(), room, bytes,
                                               reinterpret_cast<int*>(out), 257, 0, 256,
                                               static_cast<int>(kBytes));
  };
  report("histogram_uniform", kBytes, histogram);
  thrust::fill(words.begin(), words.end(), 0x5A5A5A5A);
  report("histogram_constant", kBytes, histogram);

  // cuBLAS uses TF32 only if it is asked to.
  cublasHandle_t handle = nullptr;
  require(cublasCreate(&handle));
  constexpr int kSide = 4096;
  const float alpha = 1;
  const float beta = 0;
  report("sgemm", 2.0 * kSide * kSide * kSide, [&] {
    return cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, kSide, kSide, kSide, &alpha, in, kSide,
                       in + kSide * kSide, kSide, &beta, out, kSide);
  });

  constexpr std::size_t kCopied = kBytes / 4;
  void* host = nullptr;
  require(cudaHostAlloc(&host, kCopied, cudaHostAllocDefault));
  report("download", kCopied,
         [&] { return cudaMemcpyAsync(host, in, kCopied, cudaMemcpyDefault); });
  report("upload", kCopied, [&] { return cudaMemcpyAsync(out, host, kCopied, cudaMemcpyDefault); });
}
