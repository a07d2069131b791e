# Only GLU's tessellator is used, which needs no OpenGL context.
zpaint_link(PRIVATE glu)
