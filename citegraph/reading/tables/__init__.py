"""A review's appraisal tables: CSV, TSV and XLSX. A row is one rater's appraisal of one paper."""
