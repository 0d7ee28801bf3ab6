cdef object new_found(tracer, str word, points, tuple path)
