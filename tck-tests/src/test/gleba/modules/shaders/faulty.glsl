/* A header with
   a mistake. */
float f() {
    return   1.0 +  nope;
}
