/* Debian's archive of ICU reads these two variables of the C library by code that a shared library may not
 * have. Only its functions on time zones do, which we never call, so it gets private ones in their place. */
__attribute__((visibility("hidden"))) long __timezone;
__attribute__((visibility("hidden"))) char* tzname[2];
