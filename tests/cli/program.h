// Runs the supple program, as a user does.
#pragma once

#include <sys/wait.h>

#include "folder.h"

/// Returns its exit status. What it prints goes to `out` and `err` in the folder.
inline int supple_in(const Folder& folder, const std::string& arguments) {
  const std::string command =
      "cd '" + (folder / "").string() + "' && '" SUPPLE_PROGRAM "' " + arguments + " >out 2>err";
  return WEXITSTATUS(std::system(command.c_str()));
}
