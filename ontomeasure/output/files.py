from ontomeasure.files import atomic_path

__all__ = ["atomic_path"]
