// rope-run [--demo | --no-window]: with a flag it plays itself, and exits with 0 once it has won.
#include <GLFW/glfw3.h>

#include <algorithm>

#include "picture.h"
#include "supple/io.h"

namespace {

bool is_over(const Game& game, int steps) { return game.won() || steps >= 900; }

int report(Game& game) {
  std::printf("%s after %.2f s. The world's hash is %016llx.\n", game.won() ? "Won" : "Not won",
              game.world.solver().time(), static_cast<unsigned long long>(game.world.solver().hash()));
  return game.won() ? 0 : 1;
}

Input read_keys(GLFWwindow* window) {
  const auto down = [&](int key) { return glfwGetKey(window, key) == GLFW_PRESS; };
  return {(down(GLFW_KEY_RIGHT) || down(GLFW_KEY_D) ? 1.0F : 0.0F) -
              (down(GLFW_KEY_LEFT) || down(GLFW_KEY_A) ? 1.0F : 0.0F),
          down(GLFW_KEY_SPACE)};
}

void play(Game& game, supple::plugin::Module& module, GLFWwindow* window, bool demo) {
  Picture picture;
  double played = glfwGetTime();
  int steps = 0;
  for (int frame = 0; glfwWindowShouldClose(window) == 0 && !(demo && is_over(game, steps)); ++frame) {
    glfwPollEvents();
    if (glfwGetKey(window, GLFW_KEY_ESCAPE) == GLFW_PRESS) break;
    if (glfwGetKey(window, GLFW_KEY_R) == GLFW_PRESS) game.restart();
    // Save a blueprint in the editor, and the game takes it up.
    if (frame % 30 == 0) module.reload_changed();
    played = std::max(played, glfwGetTime() - 0.1);
    const double now = glfwGetTime();
    while (played < now && !(demo && game.won())) {
      game.update(demo ? game.hint() : read_keys(window));
      played += Game::frame_time;
      ++steps;
    }
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    picture.draw(game, width, height);
    glfwSwapBuffers(window);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view flag = argc > 1 ? argv[1] : "";
  if (argc > 2 || (!flag.empty() && flag != "--demo" && flag != "--no-window")) {
    std::fputs("usage: rope-run [--demo | --no-window]\n", stderr);
    return 2;
  }
  const auto log = [](supple::plugin::LogLevel /*level*/, std::string_view text) {
    std::fprintf(stderr, "%s\n", std::string(text).c_str());
  };
  supple::plugin::Module module = *checked(supple::plugin::Module::create({.cook = supple::cook_file, .log = log}));
  Game game(module, GAME_DATA);
  if (flag == "--no-window") {
    for (int steps = 0; !is_over(game, steps); ++steps) game.update(game.hint());
    return report(game);
  }

  const char* title = "Kick the jelly off its ledge. Arrows run. Hold Space to jump and hang on. R starts again.";
  GLFWwindow* window = glfwInit() != 0 ? glfwCreateWindow(1100, 620, title, nullptr, nullptr) : nullptr;
  if (window == nullptr) {
    std::fputs("There is no display to open a window on. Try --no-window.\n", stderr);
    return 1;
  }
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  play(game, module, window, flag == "--demo");
  glfwTerminate();
  return flag.empty() ? 0 : report(game);
}
