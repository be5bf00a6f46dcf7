#pragma once

// Defines `std::string_view name()`, the bytes that the file at `path` had at build time.
// For use at namespace scope.
#define GOLDSMITH_EMBED(name, path)                                                    \
  asm(".pushsection .rodata\n"                                                         \
      "embedded_" #name ":\n.incbin \"" path "\"\nembedded_" #name                     \
      "_end:\n"                                                                        \
      ".popsection");                                                                  \
  extern "C" __attribute__((visibility("hidden"))) const char embedded_##name[];       \
  extern "C" __attribute__((visibility("hidden"))) const char embedded_##name##_end[]; \
  inline std::string_view name() { return {embedded_##name, embedded_##name##_end}; }
