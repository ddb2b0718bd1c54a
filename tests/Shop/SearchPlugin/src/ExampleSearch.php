<?php

declare(strict_types=1);

namespace Example\Search;

use Shopware\Core\Framework\Plugin;

final class ExampleSearch extends Plugin {}
