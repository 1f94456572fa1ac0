// Fails unless the example's screenshot is like the preview. Usage: pictures SHOT.bmp PREVIEW.png
#include <SDL.h>
#include <png.h>

#include "support.h"

int main(int argc, char **argv) {
  EXPECT(argc == 3);
  SDL_Surface *shot = SDL_ConvertSurfaceFormat(SDL_LoadBMP(argv[1]), SDL_PIXELFORMAT_RGB24, 0);
  png_image preview = {.version = PNG_IMAGE_VERSION};
  EXPECT(shot && png_image_begin_read_from_file(&preview, argv[2]));
  EXPECT(preview.width == (unsigned)shot->w && preview.height == (unsigned)shot->h);
  preview.format = PNG_FORMAT_RGB;
  size_t length = PNG_IMAGE_SIZE(preview);
  unsigned char *wanted = malloc(length);
  EXPECT(png_image_finish_read(&preview, NULL, wanted, 0, NULL));

  double light = 0;
  double error = 0;
  for (size_t index = 0; index < length; index++) {
    light += wanted[index];
    error += abs(wanted[index] - ((unsigned char *)shot->pixels)[index]);
  }
  printf("The example's picture is off by %.1f%% of the preview's light\n", 100 * error / light);
  EXPECT(light > 100000 && error < 0.05 * light);
}
