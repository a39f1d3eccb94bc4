/* GLX's and WGL's own headers need those of their window systems, and no machine has both. */
void *glXGetCurrentContext(void);
void *glXGetCurrentDisplay(void);
void *wglGetCurrentContext(void);
void *wglGetCurrentDC(void);
