// Usage: check_proof FILE [EXPORT-PREFIX]
// Checks one proof while it is being written. Files that it includes are read from smt/proofs as
// they are now, so nothing needs building again.
#include <iostream>

#include "model/text/text_file.hpp"
#include "smt/kernel/script.hpp"

int main(int argc, char** argv) try {
  using namespace gweiqi;
  const auto from_disk = [](const std::string& name) {
    return read_text("smt/proofs/" + name + ".proof");
  };
  const smt::Options options{.budget = {.work = smt::kObligationWork},
                             .export_prefix = argc > 2 ? argv[2] : ""};
  const smt::Finding finding =
      smt::check_proof(read_text(argc > 1 ? argv[1] : "-"), options, from_disk);
  const bool holds = finding.kind == smt::Finding::Kind::Holds;
  std::cout << (holds ? "proved" : finding.reason) << ", after " << finding.queries
            << " obligations\n";
  return holds ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return 2;
}
