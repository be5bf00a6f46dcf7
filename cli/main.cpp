#include "cli/command.h"

int main(int argc, char** argv) { return goldsmith::cli::run(argc, argv); }
