cdef class Found:
    cdef readonly object _tracer
    cdef str word
    cdef object points
    cdef tuple known_path  # Python reads it as `path`. An UntracedFound has None


cdef Found new_found(tracer, str word, points, tuple path)
