// rope-run [--demo | --no-window]: with a flag it plays itself, and exits with 0 once it has won.
#include <GLFW/glfw3.h>

#include <algorithm>

#include "picture.h"
#include "supple/io.h"

namespace {

// Plays the same uneven frames every time, of 6 to 30 ms with a hitch now and then.
class Demo {
 public:
  bool is_over(const Game& game) const { return game.won() || time_ >= 15; }

  void play_until(Game& game, double time) {
    while (time_ < time && !is_over(game)) {
      const double seconds = ++frame_ % 60 == 0 ? 0.09 : 0.006 + 0.002 * (frame_ * 7 % 13);
      game.update(game.hint(), seconds);
      time_ += seconds;
    }
  }

 private:
  int frame_ = 0;
  double time_ = 0;
};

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
  Demo script;
  const double start = glfwGetTime();
  double last = start;
  for (int frame = 0; glfwWindowShouldClose(window) == 0 && !(demo && script.is_over(game)); ++frame) {
    glfwPollEvents();
    if (glfwGetKey(window, GLFW_KEY_ESCAPE) == GLFW_PRESS) break;
    if (glfwGetKey(window, GLFW_KEY_R) == GLFW_PRESS) game.restart();
    // Save a blueprint or a scene in the editor, and the game takes it up.
    if (frame % 30 == 0) module.reload_changed();
    const double now = glfwGetTime();
    // The game's own jumps are what needs a limit here. Supple takes a frame of any length.
    const double seconds = std::min(now - std::exchange(last, now), 0.25);
    if (demo) {
      script.play_until(game, now - start);
    } else {
      game.update(read_keys(window), seconds);
    }
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    picture.draw(game, width, height, seconds);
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
  supple::plugin::Module module = *checked(
      supple::plugin::Module::create({.cook = supple::cook_file, .log = log, .cook_scene = supple::cook_scene_file}));
  Game game(module, GAME_DATA, GAME_PROPS);
  if (flag == "--no-window") {
    Demo().play_until(game, 1e9);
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
