/* Only the toolkit for Windows has the Direct3D headers. To a caller, each resource is just a pointer. */
#include <cudaGL.h>

CUresult CUDAAPI cuGraphicsD3D9RegisterResource(CUgraphicsResource *registered, void *resource, unsigned int flags);
CUresult CUDAAPI cuGraphicsD3D10RegisterResource(CUgraphicsResource *registered, void *resource, unsigned int flags);
CUresult CUDAAPI cuGraphicsD3D11RegisterResource(CUgraphicsResource *registered, void *resource, unsigned int flags);
