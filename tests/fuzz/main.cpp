// supple-fuzz --target=NAME [LIBFUZZER'S FLAGS] CORPUS. With --seed=FOLDER it writes the target's seeds and exits.
#include <sys/time.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cctype>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <new>
#include <random>

#include "targets.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer gives these their names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

const supple::fuzz::Target* chosen = nullptr;
bool rationed = false;

// Of CPU time, so that a busy machine finds no false hangs. Zero stops the clock.
void allow_seconds(int seconds) {
  const itimerval timer = {{}, {seconds, 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

bool in_number(char c) { return std::isdigit(static_cast<unsigned char>(c)) != 0 || c == '.' || c == '-'; }

// Changes to bytes seldom leave text that parses, or make a number extreme.
void change_number(std::string& text, std::minstd_rand& random) {
  constexpr auto numbers = std::to_array<const char*>(
      {"0",     "1",     "-1",    "2",    "3",    "7",    "0.5",        "0.001", "1e-4",  "1e-6",
       "1e-9",  "1e-20", "1e-40", "90",   "180",  "-360", "100",        "255",   "1000",  "9999",
       "65536", "1e5",   "1e6",   "1e9",  "-1e9", "1e12", "9e14",       "9e17",  "-9e17", "3e38",
       "1e39",  "-0",    "5121",  "5123", "5125", "5126", "4294967295", "-1000", "0.02"});
  std::size_t first = text.find_first_of("0123456789", random() % text.size());
  if (first == std::string::npos) return;
  std::size_t end = first;
  while (first > 0 && in_number(text[first - 1])) --first;
  while (end < text.size() && (in_number(text[end]) || text[end] == 'e')) ++end;
  text.replace(first, end - first, numbers[random() % numbers.size()]);
}

std::string_view some_line(std::string_view text, std::minstd_rand& random) {
  const std::size_t first = text.rfind('\n', random() % text.size()) + 1;
  return text.substr(first, text.find('\n', first) + 1 - first);
}

// Drops a line, or brings one from a seed.
void change_line(std::string& text, std::minstd_rand& random) {
  static const std::vector<std::string> seeds = chosen->seeds();
  const std::string_view line = some_line(text, random);
  const auto first = static_cast<std::size_t>(line.data() - text.data());
  if (random() % 3 == 0) {
    text.erase(first, line.size());
  } else {
    text.insert(first, some_line(seeds[random() % seeds.size()], random));
  }
}

// Sizes are recorded, so a binary file must keep its length. Its fields are not aligned, so this looks for a word that
// is plainly a count, an index or a float.
void change_word(std::string& bytes, std::minstd_rand& random) {
  constexpr auto wholes = std::to_array<std::uint32_t>({0, 1, 2, 7, 8, 16, 255, 1024, 65536, 0x7fffffff, 0xffffffff});
  constexpr auto floats = std::to_array<float>({0, 1, -1, 1e-40F, 1e-20F, 1e-6F, 100, 1e5F, 1e12F, -1e19F, 3e38F});
  std::uint32_t word = 0;
  if (bytes.size() < sizeof word) return;
  const auto is_float = [&] { return (word >> 23 & 0xff) - 110 < 30; };
  const auto is_whole = [&] { return word == ~0U || (word < 4096 && (word & 0xff) != 0); };
  char* place = nullptr;
  for (auto tries = random() % 16 + 1; tries > 0 && !is_float() && !is_whole(); --tries) {
    place = &bytes[random() % (bytes.size() - sizeof word + 1)];
    std::memcpy(&word, place, sizeof word);
  }
  if (is_float()) {
    word = std::bit_cast<std::uint32_t>(floats[random() % floats.size()]);
  } else if (random() % 2 == 0) {
    word = wholes[random() % wholes.size()];
  } else {
    word += (static_cast<std::uint32_t>(random() % 7) - 3) << random() % 2 * 4;
  }
  std::memcpy(place, &word, sizeof word);
}

}  // namespace

// A few words may rightly ask for a million particles. Memory runs out for those, which is quick, and tests unwinding.
// What no limit of a reader allows is still passed on, and so is a fault.
void* operator new(std::size_t size) {
  if (rationed && size > (std::size_t{14} << 20) && size < (std::size_t{3} << 30)) throw std::bad_alloc();
  void* const memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  std::string seed_folder;
  for (const std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
    if (argument.starts_with("--seed=")) seed_folder = argument.substr(std::strlen("--seed="));
    for (const supple::fuzz::Target& target : supple::fuzz::targets()) {
      if (argument == "--target=" + std::string(target.name)) chosen = &target;
    }
  }
  if (chosen == nullptr) {
    std::fputs("supple-fuzz needs --target=NAME, with one of:", stderr);
    for (const supple::fuzz::Target& target : supple::fuzz::targets()) std::fprintf(stderr, " %s", target.name.data());
    std::fputs("\n", stderr);
    std::exit(2);
  }
  if (!seed_folder.empty()) {
    int number = 0;
    for (const std::string& seed : chosen->seeds())
      std::ofstream(seed_folder + "/seed-" + std::to_string(++number), std::ios::binary) << seed;
    std::exit(0);
  }
  // libFuzzer keeps the input on an abort, and ends in good order on SIGUSR1.
  std::signal(SIGPROF, [](int) { std::abort(); });
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  allow_seconds(10);
  rationed = chosen->may_ask_much;
  try {
    chosen->run({reinterpret_cast<const char*>(data), size});
  } catch (const std::bad_alloc&) {
    if (!rationed) throw;
  }
  rationed = false;
  allow_seconds(0);
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  std::minstd_rand random(seed);
  const auto choice = random() % 8;
  if (size == 0 || choice < (chosen->is_text ? 3U : 1U)) return LLVMFuzzerMutate(data, size, most);
  std::string input(reinterpret_cast<const char*>(data), size);
  (!chosen->is_text ? change_word : choice < 6 ? change_number : change_line)(input, random);
  size = std::min(input.size(), most);
  std::memcpy(data, input.data(), size);
  return size;
}
// NOLINTEND(readability-identifier-naming)
