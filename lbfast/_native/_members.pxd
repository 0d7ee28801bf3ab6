"""Read-only attributes that Python reads as it does `__slots__`, with no call. Cython makes only getters."""

from cpython.object cimport PyObject
from cpython.type cimport PyType_Modified


cdef extern from "structmember.h":
    """
    #define lb_offset_of(instance, field) ((char *)&(instance)->field - (char *)(instance))
    """
    const int T_OBJECT_EX, READONLY

    ctypedef struct Member "PyMemberDef":
        const char* name
        int type
        Py_ssize_t offset
        int flags
        const char* doc

    ctypedef struct Type "PyTypeObject":
        PyObject* tp_dict

    object PyDescr_NewMember(Type*, Member*)


cdef inline int add_member(
    type owner, Member* member, const char* name, Py_ssize_t offset, const char* doc
) except -1:
    """The field at `offset` must hold an object. `member` is filled in, and must last as long as `owner`."""
    member[0] = Member(name, T_OBJECT_EX, offset, READONLY, doc)
    (<dict>(<Type*>owner).tp_dict)[name.decode()] = PyDescr_NewMember(<Type*>owner, member)
    PyType_Modified(owner)
    return 0
