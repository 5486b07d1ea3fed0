tasks:
  permissions:
    task: work-list
    title: Move from roles to permissions
